builtin.module {
  func.func @main(%x: tensor<1x2x2x2xf32> loc(#loc0)) -> tensor<1x2x2x7xf32> {
    %perm = tfl.pseudo_const dense<[0, 2, 1, 3]> : tensor<4xi32> loc("perm")
    %t = tfl.transpose %x, %perm {edgeir.version = #version0} -> tensor<1x2x2x2xf32> loc(#loc1)
    %q = tfl.quantize %t -> tensor<1x2x2x2x!q0>
    %w = tfl.pseudo_qconst #w0 -> tensor<7x1x1x2x!q1>
    %b = tfl.pseudo_qconst dense<8> : tensor<7xi32> -> tensor<7x!q2>
    %c = tfl.conv_2d %q, %w, %b {fused_activation_function = "RELU", padding = "SAME"} -> tensor<1x2x2x7x!q3>
    %d = tfl.dequantize %c -> tensor<1x2x2x7xf32>
    %lo, %hi = tfl.unpack %d {axis = 1, num = 2} -> (tensor<1x2x7xf32>, tensor<1x2x7xf32>) loc(#loc2)
    %p = tfl.pack %hi, %lo {axis = 1} -> tensor<1x2x2x7xf32>
    %s = tfl.softmax %p {beta = 0.3} -> tensor<1x2x2x7xf32>
    %u = tfl.transpose %s, %perm -> tensor<1x2x2x7xf32>  // perm = [0, 2, 1, 3]
    func.return %u : tensor<1x2x2x7xf32>
  }
}

!q0 = !quant.uniform<i8:f32, 0.03125:-3>
!q1 = !quant.uniform<i8:f32, 0.125>
!q2 = !quant.uniform<i32:f32, 0.00390625>
!q3 = !quant.uniform<i8:f32, 0.0625:-128>

#loc0 = loc("the image, as it comes in")
#loc1 = loc("model/first/transpose")
#loc2 = loc(fused["the lower half", "the upper half"])

#version0 = {needed = 1, stored = 4}

#w0 = dense<[[[[1, 2]]], [[[3, 4]]], [[[5, 6]]], [[[7, 8]]], [[[9, 10]]], [[[11, 12]]], [[[13, 14]]]]> : tensor<7x1x1x2xi8>
