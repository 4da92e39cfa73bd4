builtin.module {
  tosa.variable @features = dense<0.000000e+00> : tensor<2xf32>
  func.func @main(%0: tensor<1x4x4x3xf32>) -> tensor<2xf32> {
    %1 = "tosa.const"() <{values = dense<[[[[1.000000e+00, 3.000000e+00, 5.000000e+00]]], [[[2.000000e+00, 4.000000e+00, 6.000000e+00]]]]> : tensor<2x1x1x3xf32>}> : () -> tensor<2x1x1x3xf32>
    %2 = "tosa.const"() <{values = dense<[5.000000e-01, -5.000000e-01]> : tensor<2xf32>}> : () -> tensor<2xf32>
    %3 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %4 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %5 = tosa.conv2d %0, %1, %2, %3, %4 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x3xf32>, tensor<2x1x1x3xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x2xf32>
    %6 = tosa.clamp %5 {max_val = 0x7F800000 : f32, min_val = 0.000000e+00 : f32} : (tensor<1x4x4x2xf32>) -> tensor<1x4x4x2xf32>
    %7 = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
    %8 = tosa.const_shape {values = dense<-1> : tensor<2xindex>} : () -> !tosa.shape<2>
    %9 = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
    %10 = tosa.resize %6, %7, %8, %9 {mode = NEAREST_NEIGHBOR} : (tensor<1x4x4x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x8x8x2xf32>
    %11 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %12 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %13 = tosa.avg_pool2d %10, %11, %12 {acc_type = f32, kernel = array<i64: 8, 8>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x8x8x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x2xf32>
    %14 = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
    %15 = tosa.reshape %13, %14 : (tensor<1x1x1x2xf32>, !tosa.shape<1>) -> tensor<2xf32>
    tosa.variable_write @features, %15 : tensor<2xf32>
    %16 = tosa.variable_read @features : tensor<2xf32>
    %17 = tosa.while_loop (%18 = %16) : (tensor<2xf32>) -> tensor<2xf32> {
      %19 = "tosa.const"() <{values = dense<false> : tensor<i1>}> : () -> tensor<i1>
      tosa.yield %19 : tensor<i1>
    } do {
    ^bb0(%20: tensor<2xf32>):
      tosa.yield %20 : tensor<2xf32>
    }
    %21 = "tosa.const"() <{values = dense<true> : tensor<i1>}> : () -> tensor<i1>
    %22 = tosa.cond_if %21 (%23 = %17) : tensor<i1> (tensor<2xf32>) -> tensor<2xf32> {
    ^bb0(%23: tensor<2xf32>):
      %24 = tosa.identity %23 : (tensor<2xf32>) -> tensor<2xf32>
      tosa.yield %24 : tensor<2xf32>
    } else {
    ^bb0(%25: tensor<2xf32>):
      %26 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
      %27 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
      %28 = tosa.negate %25, %26, %27 : (tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
      tosa.yield %28 : tensor<2xf32>
    }
    func.return %22 : tensor<2xf32>
  }
}
