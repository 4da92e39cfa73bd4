builtin.module {
  func.func @main(%0: tensor<1x4x4x3xf32>) -> tensor<1x2x1x1xf32> {
    %1 = loco.const_gen dense<[[[[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00], [5.000000e+00, 6.000000e+00]]]]> : tensor<1x1x3x2xf32>
    %2 = loco.filter_encode %1, layout = HWIO : (tensor<1x1x3x2xf32>) -> !loco.filter<2x1x1x3xf32>
    %3 = loco.feature_encode %0, layout = NHWC : (tensor<1x4x4x3xf32>) -> !loco.feature<1x4x4x3xf32>
    %4 = loco.conv_2d %3, %2, pad = [0, 0, 0, 0], stride = [1, 1] : (!loco.feature<1x4x4x3xf32>, !loco.filter<2x1x1x3xf32>) -> !loco.feature<1x4x4x2xf32>
    %5 = loco.const_gen dense<[5.000000e-01, -5.000000e-01]> : tensor<2xf32>
    %6 = loco.bias_encode %5 : (tensor<2xf32>) -> !loco.bias<2xf32>
    %7 = loco.feature_bias_add %4, %6 : (!loco.feature<1x4x4x2xf32>, !loco.bias<2xf32>) -> !loco.feature<1x4x4x2xf32>
    %8 = loco.feature_decode %7, layout = NCHW : (!loco.feature<1x4x4x2xf32>) -> tensor<1x2x4x4xf32>
    %9 = loco.relu %8 : (tensor<1x2x4x4xf32>) -> tensor<1x2x4x4xf32>
    %10 = loco.tensor_reduce %9, func = mean, axes = [2, 3] : (tensor<1x2x4x4xf32>) -> tensor<1x2x1x1xf32>
    func.return %10 : tensor<1x2x1x1xf32>
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(canonicalize,loco-reorder-decodes,canonicalize,cse,loco-to-tfl,fixpoint{strategy=restart}(tfl-fuse-broadcasts,canonicalize,fold-constants{allow-growth=true},tfl-simplify-transposes,tfl-permute-weights,tfl-fuse-rsqrt,tfl-fuse-squared-difference,cse,tfl-fuse-biases,tfl-fuse-activations,tfl-merge-concatenations))",
      disable_threading: false,
      verify_each: true
    }
  }
#-}
