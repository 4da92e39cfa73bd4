// A loop that starts from a constant, and a function that is called with and without a batch.
func.func @main(%x: tensor<1x6xf32>) -> tensor<1x2x3xf32> {
  %zero = "tfl.pseudo_const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %start = "tfl.pseudo_const"() {value = dense<[[1., 2., 3., 4., 5., 6.]]> : tensor<1x6xf32>} : () -> tensor<1x6xf32>
  %loop:3 = "tfl.while"(%zero, %start, %x) ({
  ^bb0(%i: tensor<i32>, %sum: tensor<1x6xf32>, %y: tensor<1x6xf32>):
    %three = "tfl.pseudo_const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
    %go = tfl.less(%i, %three) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tfl.yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%i: tensor<i32>, %sum: tensor<1x6xf32>, %y: tensor<1x6xf32>):
    %one = "tfl.pseudo_const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
    %next = tfl.add %i, %one {fused_activation_function = "NONE"} : tensor<i32>
    %more = tfl.add %sum, %y {fused_activation_function = "NONE"} : tensor<1x6xf32>
    "tfl.yield"(%next, %more, %y) : (tensor<i32>, tensor<1x6xf32>, tensor<1x6xf32>) -> ()
  }) : (tensor<i32>, tensor<1x6xf32>, tensor<1x6xf32>) -> (tensor<i32>, tensor<1x6xf32>, tensor<1x6xf32>)
  %ran = tfl.less(%zero, %loop#0) : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %a = "tf.If"(%ran, %loop#1) {then_branch = @fold, else_branch = @fold, is_stateless = true} : (tensor<i1>, tensor<1x6xf32>) -> tensor<1x2x3xf32>
  %b = stablehlo.composite "test.fold" %start {decomposition = @fold} : (tensor<1x6xf32>) -> tensor<1x2x3xf32>
  %c = tfl.mul %a, %b {fused_activation_function = "NONE"} : tensor<1x2x3xf32>
  return %c : tensor<1x2x3xf32>
}
func.func private @fold(%x: tensor<1x6xf32>) -> tensor<1x2x3xf32> {
  %shape = "tfl.pseudo_const"() {value = dense<[1, 2, 3]> : tensor<3xi32>} : () -> tensor<3xi32>
  %0 = "tfl.reshape"(%x, %shape) : (tensor<1x6xf32>, tensor<3xi32>) -> tensor<1x2x3xf32>
  return %0 : tensor<1x2x3xf32>
}
