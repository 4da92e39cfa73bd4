// Gives the last three inputs, of which a variable holds the older two.
func.func @main(%x: tensor<1x1xf32>) -> tensor<1x3xf32> {
  "tfl.call_once"() {session_init_function = "init"} : () -> ()
  %handle = "tfl.var_handle"() {shared_name = "past"} : () -> tensor<!tf_type.resource>
  %past = "tfl.read_variable"(%handle) : (tensor<!tf_type.resource>) -> tensor<1x2xf32>
  %all = "tfl.concatenation"(%past, %x) {axis = 1 : i32} : (tensor<1x2xf32>, tensor<1x1xf32>) -> tensor<1x3xf32>
  %begin = "tfl.pseudo_const"() {value = dense<[0, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %size = "tfl.pseudo_const"() {value = dense<[1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %kept = "tfl.slice"(%all, %begin, %size) : (tensor<1x3xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<1x2xf32>
  "tfl.assign_variable"(%handle, %kept) : (tensor<!tf_type.resource>, tensor<1x2xf32>) -> ()
  return %all : tensor<1x3xf32>
}
func.func private @init() {
  %handle = "tfl.var_handle"() {shared_name = "past"} : () -> tensor<!tf_type.resource>
  %start = "tfl.pseudo_const"() {value = dense<[[5.0, 7.0]]> : tensor<1x2xf32>} : () -> tensor<1x2xf32>
  "tfl.assign_variable"(%handle, %start) : (tensor<!tf_type.resource>, tensor<1x2xf32>) -> ()
  return
}
