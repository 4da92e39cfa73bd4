builtin.module {
  func.func @main(%0: tensor<1x4x4x3xf32>) -> tensor<1x2x1x1xf32> {
    %1 = loco.const_gen dense<[[[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]]]> : tensor<1x1x3x2xf32>
    %2 = loco.filter_encode %1 {layout = "HWIO"} -> !loco.filter<2x1x1x3xf32>
    %3 = loco.feature_encode %0 {layout = "NHWC"} -> !loco.feature<1x4x4x3xf32>
    %4 = loco.conv_2d %3, %2 -> !loco.feature<1x4x4x2xf32>
    %5 = loco.const_gen dense<[0.5, -0.5]> : tensor<2xf32>
    %6 = loco.bias_encode %5 -> !loco.bias<2xf32>
    %7 = loco.feature_bias_add %4, %6 -> !loco.feature<1x4x4x2xf32>
    %8 = loco.feature_decode %7 {layout = "NCHW"} -> tensor<1x2x4x4xf32>
    %9 = loco.relu %8 -> tensor<1x2x4x4xf32>
    %10 = loco.tensor_reduce %9 {axes = [2, 3], func = "mean"} -> tensor<1x2x1x1xf32>
    func.return %10 : tensor<1x2x1x1xf32>
  }
}
