builtin.module {
  func.func @main(%x: tensor<1x2x2x2xf32> loc("the image, as it comes in")) -> tensor<1x2x2x7xf32> {
    %perm = "tfl.pseudo_const"() <{value = dense<[0, 2, 1, 3]> : tensor<4xi32>}> : () -> tensor<4xi32> loc("perm")
    %t = "tfl.transpose"(%x, %perm) {edgeir.version = {needed = 1 : i64, stored = 4 : i64}} : (tensor<1x2x2x2xf32>, tensor<4xi32>) -> tensor<1x2x2x2xf32> loc("model/first/transpose")
    %q = "tfl.quantize"(%t) <{qtype = tensor<1x2x2x2x!quant.uniform<i8:f32, 3.125000e-02:-3>>}> : (tensor<1x2x2x2xf32>) -> tensor<1x2x2x2x!quant.uniform<i8:f32, 3.125000e-02:-3>>
    %w = "tfl.pseudo_qconst"() <{qtype = tensor<7x1x1x2x!quant.uniform<i8:f32, 1.250000e-01>>, value = dense<[[[[1, 2]]], [[[3, 4]]], [[[5, 6]]], [[[7, 8]]], [[[9, 10]]], [[[11, 12]]], [[[13, 14]]]]> : tensor<7x1x1x2xi8>}> : () -> tensor<7x1x1x2x!quant.uniform<i8:f32, 1.250000e-01>>
    %b = "tfl.pseudo_qconst"() <{qtype = tensor<7x!quant.uniform<i32:f32, 3.906250e-03>>, value = dense<8> : tensor<7xi32>}> : () -> tensor<7x!quant.uniform<i32:f32, 3.906250e-03>>
    %c = "tfl.conv_2d"(%q, %w, %b) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "RELU", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x2x2x2x!quant.uniform<i8:f32, 3.125000e-02:-3>>, tensor<7x1x1x2x!quant.uniform<i8:f32, 1.250000e-01>>, tensor<7x!quant.uniform<i32:f32, 3.906250e-03>>) -> tensor<1x2x2x7x!quant.uniform<i8:f32, 6.250000e-02:-128>>
    %d = "tfl.dequantize"(%c) : (tensor<1x2x2x7x!quant.uniform<i8:f32, 6.250000e-02:-128>>) -> tensor<1x2x2x7xf32>
    %lo, %hi = "tfl.unpack"(%d) <{axis = 1 : i32, num = 2 : i32}> : (tensor<1x2x2x7xf32>) -> (tensor<1x2x7xf32>, tensor<1x2x7xf32>) loc(fused["the lower half", "the upper half"])
    %p = "tfl.pack"(%hi, %lo) <{axis = 1 : i32, values_count = 2 : i32}> : (tensor<1x2x7xf32>, tensor<1x2x7xf32>) -> tensor<1x2x2x7xf32>
    %s = "tfl.softmax"(%p) <{beta = 3.000000e-01 : f32}> : (tensor<1x2x2x7xf32>) -> tensor<1x2x2x7xf32>
    %u = "tfl.transpose"(%s, %perm) : (tensor<1x2x2x7xf32>, tensor<4xi32>) -> tensor<1x2x2x7xf32>
    func.return %u : tensor<1x2x2x7xf32>
  }
}
