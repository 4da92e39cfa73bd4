// RUN: edgeir-opt %s | filecheck %s
// RUN: edgeir-opt %s --mlir-print-op-generic | edgeir-opt | filecheck %s

// Every operator, with exactly the type that its rule must give. test_operators.py reads them too.

// CHECK-LABEL: @unary(
func.func @unary(
    %a: !relax.tensor<[n, 3], f32>,
    %b: !relax.tensor<[n, 3], i32>,
    %c: !relax.tensor<[n, 3], i1>) {
  // CHECK-NEXT: relax.abs %{{.*}} :
  %0 = relax.abs %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.ceil %{{.*}} :
  %1 = relax.ceil %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.floor %{{.*}} :
  %2 = relax.floor %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.round %{{.*}} :
  %3 = relax.round %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.negative %{{.*}} :
  %4 = relax.negative %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.sign %{{.*}} :
  %5 = relax.sign %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.square %{{.*}} :
  %6 = relax.square %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.exp %{{.*}} :
  %7 = relax.exp %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.log %{{.*}} :
  %8 = relax.log %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.sqrt %{{.*}} :
  %9 = relax.sqrt %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.rsqrt %{{.*}} :
  %10 = relax.rsqrt %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.erf %{{.*}} :
  %11 = relax.erf %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.sigmoid %{{.*}} :
  %12 = relax.sigmoid %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.sin %{{.*}} :
  %13 = relax.sin %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.cos %{{.*}} :
  %14 = relax.cos %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.tan %{{.*}} :
  %15 = relax.tan %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.asin %{{.*}} :
  %16 = relax.asin %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.acos %{{.*}} :
  %17 = relax.acos %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.atan %{{.*}} :
  %18 = relax.atan %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.sinh %{{.*}} :
  %19 = relax.sinh %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.cosh %{{.*}} :
  %20 = relax.cosh %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.tanh %{{.*}} :
  %21 = relax.tanh %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.asinh %{{.*}} :
  %22 = relax.asinh %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.acosh %{{.*}} :
  %23 = relax.acosh %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.atanh %{{.*}} :
  %24 = relax.atanh %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.isfinite %{{.*}} :
  %25 = relax.isfinite %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], i1>
  // CHECK-NEXT: relax.isinf %{{.*}} :
  %26 = relax.isinf %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], i1>
  // CHECK-NEXT: relax.isnan %{{.*}} :
  %27 = relax.isnan %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], i1>
  // CHECK-NEXT: relax.bitwise_not %{{.*}} :
  %28 = relax.bitwise_not %b : (!relax.tensor<[n, 3], i32>) -> !relax.tensor<[n, 3], i32>
  // CHECK-NEXT: relax.logical_not %{{.*}} :
  %29 = relax.logical_not %c : (!relax.tensor<[n, 3], i1>) -> !relax.tensor<[n, 3], i1>
  // CHECK-NEXT: relax.clip %{{.*}}, min = -0.5, max = n :
  %30 = relax.clip %a, min = -0.5, max = n
    : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.astype %{{.*}}, dtype = "int32" :
  %31 = relax.astype %a, dtype = "int32"
    : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], i32>
  return
}

// CHECK-LABEL: @activation(
func.func @activation(
    %a: !relax.tensor<[n, 3], f32>) {
  // CHECK-NEXT: relax.nn.relu %{{.*}} :
  %0 = relax.nn.relu %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.nn.gelu %{{.*}} :
  %1 = relax.nn.gelu %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.nn.gelu_tanh %{{.*}} :
  %2 = relax.nn.gelu_tanh %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.nn.silu %{{.*}} :
  %3 = relax.nn.silu %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.nn.softmax %{{.*}} :
  %4 = relax.nn.softmax %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.nn.leakyrelu %{{.*}}, alpha = 0.2 :
  %5 = relax.nn.leakyrelu %a, alpha = 0.2
    : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.nn.log_softmax %{{.*}}, axis = 0 :
  %6 = relax.nn.log_softmax %a, axis = 0
    : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  return
}

// CHECK-LABEL: @binary(
func.func @binary(
    %a: !relax.tensor<[n, 1], f32>,
    %b: !relax.tensor<[3], f32>,
    %c: !relax.tensor<[n, 3], i1>,
    %d: !relax.tensor<[n, 3], i32>,
    %e: !relax.tensor<[n, 3], f32>,
    %f: !relax.tensor<[m, 3], f32>,
    %g: !relax.tensor<*>,
    %h: !relax.tensor<[2, 1, 5, n], f32>,
    %i: !relax.tensor<[m, n, 7], f32>) {
  // CHECK-NEXT: relax.add %{{.*}} :
  %0 = relax.add %a, %b
    : (!relax.tensor<[n, 1], f32>, !relax.tensor<[3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.subtract %{{.*}} :
  %1 = relax.subtract %a, %b
    : (!relax.tensor<[n, 1], f32>, !relax.tensor<[3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.multiply %{{.*}} :
  %2 = relax.multiply %a, %b
    : (!relax.tensor<[n, 1], f32>, !relax.tensor<[3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.divide %{{.*}} :
  %3 = relax.divide %a, %b
    : (!relax.tensor<[n, 1], f32>, !relax.tensor<[3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.floor_divide %{{.*}} :
  %4 = relax.floor_divide %a, %b
    : (!relax.tensor<[n, 1], f32>, !relax.tensor<[3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.power %{{.*}} :
  %5 = relax.power %a, %b
    : (!relax.tensor<[n, 1], f32>, !relax.tensor<[3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.minimum %{{.*}} :
  %6 = relax.minimum %a, %b
    : (!relax.tensor<[n, 1], f32>, !relax.tensor<[3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.maximum %{{.*}} :
  %7 = relax.maximum %a, %b
    : (!relax.tensor<[n, 1], f32>, !relax.tensor<[3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.logical_and %{{.*}} :
  %8 = relax.logical_and %c, %c
    : (!relax.tensor<[n, 3], i1>, !relax.tensor<[n, 3], i1>) -> !relax.tensor<[n, 3], i1>
  // CHECK-NEXT: relax.logical_or %{{.*}} :
  %9 = relax.logical_or %c, %c
    : (!relax.tensor<[n, 3], i1>, !relax.tensor<[n, 3], i1>) -> !relax.tensor<[n, 3], i1>
  // CHECK-NEXT: relax.logical_xor %{{.*}} :
  %10 = relax.logical_xor %c, %c
    : (!relax.tensor<[n, 3], i1>, !relax.tensor<[n, 3], i1>) -> !relax.tensor<[n, 3], i1>
  // CHECK-NEXT: relax.bitwise_and %{{.*}} :
  %11 = relax.bitwise_and %d, %d
    : (!relax.tensor<[n, 3], i32>, !relax.tensor<[n, 3], i32>) -> !relax.tensor<[n, 3], i32>
  // CHECK-NEXT: relax.bitwise_or %{{.*}} :
  %12 = relax.bitwise_or %d, %d
    : (!relax.tensor<[n, 3], i32>, !relax.tensor<[n, 3], i32>) -> !relax.tensor<[n, 3], i32>
  // CHECK-NEXT: relax.bitwise_xor %{{.*}} :
  %13 = relax.bitwise_xor %d, %d
    : (!relax.tensor<[n, 3], i32>, !relax.tensor<[n, 3], i32>) -> !relax.tensor<[n, 3], i32>
  // CHECK-NEXT: relax.equal %{{.*}} :
  %14 = relax.equal %a, %b
    : (!relax.tensor<[n, 1], f32>, !relax.tensor<[3], f32>) -> !relax.tensor<[n, 3], i1>
  // CHECK-NEXT: relax.not_equal %{{.*}} :
  %15 = relax.not_equal %a, %b
    : (!relax.tensor<[n, 1], f32>, !relax.tensor<[3], f32>) -> !relax.tensor<[n, 3], i1>
  // CHECK-NEXT: relax.less %{{.*}} :
  %16 = relax.less %a, %b
    : (!relax.tensor<[n, 1], f32>, !relax.tensor<[3], f32>) -> !relax.tensor<[n, 3], i1>
  // CHECK-NEXT: relax.less_equal %{{.*}} :
  %17 = relax.less_equal %a, %b
    : (!relax.tensor<[n, 1], f32>, !relax.tensor<[3], f32>) -> !relax.tensor<[n, 3], i1>
  // CHECK-NEXT: relax.greater %{{.*}} :
  %18 = relax.greater %a, %b
    : (!relax.tensor<[n, 1], f32>, !relax.tensor<[3], f32>) -> !relax.tensor<[n, 3], i1>
  // CHECK-NEXT: relax.greater_equal %{{.*}} :
  %19 = relax.greater_equal %a, %b
    : (!relax.tensor<[n, 1], f32>, !relax.tensor<[3], f32>) -> !relax.tensor<[n, 3], i1>
  // CHECK-NEXT: relax.add %{{.*}} :
  %20 = relax.add %e, %f
    : (!relax.tensor<[n, 3], f32>, !relax.tensor<[m, 3], f32>) -> !relax.tensor<rank 2, f32>
  // CHECK-NEXT: relax.add %{{.*}} :
  %21 = relax.add %e, %g : (!relax.tensor<[n, 3], f32>, !relax.tensor<*>) -> !relax.tensor<*>
  // CHECK-NEXT: relax.where %{{.*}} :
  %22 = relax.where %c, %a, %b
    : (!relax.tensor<[n, 3], i1>, !relax.tensor<[n, 1], f32>, !relax.tensor<[3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.matmul %{{.*}} :
  %23 = relax.matmul %e, %b
    : (!relax.tensor<[n, 3], f32>, !relax.tensor<[3], f32>) -> !relax.tensor<[n], f32>
  // CHECK-NEXT: relax.matmul %{{.*}}, out_dtype = "float64" :
  %24 = relax.matmul %h, %i, out_dtype = "float64"
    : (!relax.tensor<[2, 1, 5, n], f32>, !relax.tensor<[m, n, 7], f32>) -> !relax.tensor<[2, m, 5, 7], f64>
  return
}

// CHECK-LABEL: @convolution(
func.func @convolution(
    %a: !relax.tensor<[n, 4, w], f32>,
    %b: !relax.tensor<[6, 2, 3], f32>,
    %c: !relax.tensor<[n, 4, 9, 9], f32>,
    %d: !relax.tensor<[3, 3, 4, 8], f32>,
    %e: !relax.tensor<[4, 3, 3], f32>,
    %f: !relax.tensor<[4, 2, 3, 3], f32>) {
  // CHECK-NEXT: relax.nn.conv1d %{{.*}}, strides = [2], groups = 2 :
  %0 = relax.nn.conv1d %a, %b, strides = [2], groups = 2
    : (!relax.tensor<[n, 4, w], f32>, !relax.tensor<[6, 2, 3], f32>) -> !relax.tensor<[n, 6, (w + 1) floordiv 2 - 1], f32>
  // CHECK-NEXT: relax.nn.conv2d %{{.*}}, padding = [1, 0, 2, 0], dilation = [1, 2], kernel_layout = "HWIO", out_layout = "NHWC" :
  %1 = relax.nn.conv2d %c, %d, padding = [1, 0, 2, 0], dilation = [1, 2], kernel_layout = "HWIO", out_layout = "NHWC"
    : (!relax.tensor<[n, 4, 9, 9], f32>, !relax.tensor<[3, 3, 4, 8], f32>) -> !relax.tensor<[n, 10, 5, 8], f32>
  // CHECK-NEXT: relax.nn.conv1d_transpose %{{.*}}, strides = [2], output_padding = [1], groups = 2 :
  %2 = relax.nn.conv1d_transpose %a, %e, strides = [2], output_padding = [1], groups = 2
    : (!relax.tensor<[n, 4, w], f32>, !relax.tensor<[4, 3, 3], f32>) -> !relax.tensor<[n, 6, 2 * w + 2], f32>
  // CHECK-NEXT: relax.nn.conv2d_transpose %{{.*}}, strides = [2, 1], out_dtype = "float16" :
  %3 = relax.nn.conv2d_transpose %c, %f, strides = [2, 1], out_dtype = "float16"
    : (!relax.tensor<[n, 4, 9, 9], f32>, !relax.tensor<[4, 2, 3, 3], f32>) -> !relax.tensor<[n, 2, 19, 11], f16>
  return
}

// CHECK-LABEL: @resampling(
func.func @resampling(
    %a: !relax.tensor<[n, 4, 9, 9], f32>,
    %b: !relax.tensor<[n, c, 9, 9, 4], f32>,
    %c: !relax.shape<[h, 2 * w]>) {
  // CHECK-NEXT: relax.nn.max_pool2d %{{.*}}, pool_size = [2, 2], strides = [2, 2], padding = [1, 0, 1, 0], ceil_mode = true :
  %0 = relax.nn.max_pool2d %a, pool_size = [2, 2], strides = [2, 2], padding = [1, 0, 1, 0], ceil_mode = true
    : (!relax.tensor<[n, 4, 9, 9], f32>) -> !relax.tensor<[n, 4, 5, 5], f32>
  // CHECK-NEXT: relax.nn.avg_pool2d %{{.*}}, pool_size = [3, 3], layout = "NCHW4c", out_layout = "NHWC" :
  %1 = relax.nn.avg_pool2d %b, pool_size = [3, 3], layout = "NCHW4c", out_layout = "NHWC"
    : (!relax.tensor<[n, c, 9, 9, 4], f32>) -> !relax.tensor<[n, 7, 7, 4 * c], f32>
  // CHECK-NEXT: relax.nn.adaptive_avg_pool2d %{{.*}}, output_size = [1, 2], out_layout = "NCHW3c" :
  %2 = relax.nn.adaptive_avg_pool2d %a, output_size = [1, 2], out_layout = "NCHW3c"
    : (!relax.tensor<[n, 4, 9, 9], f32>) -> !relax.tensor<[n, 2, 1, 2, 3], f32>
  // CHECK-NEXT: relax.image.resize2d %{{.*}}, method = "cubic" :
  %3 = relax.image.resize2d %a, %c, method = "cubic"
    : (!relax.tensor<[n, 4, 9, 9], f32>, !relax.shape<[h, 2 * w]>) -> !relax.tensor<[n, 4, h, 2 * w], f32>
  return
}

// CHECK-LABEL: @normalization(
func.func @normalization(
    %a: !relax.tensor<[n, 3], f32>,
    %b: !relax.tensor<[3], f32>,
    %c: !relax.tensor<[m], f32>) {
  // CHECK-NEXT: relax.nn.batch_norm %{{.*}}, axis = 1, training = false :
  %0 = relax.nn.batch_norm %a, %b, %b, %b, %b, axis = 1, training = false
    : (!relax.tensor<[n, 3], f32>, !relax.tensor<[3], f32>, !relax.tensor<[3], f32>, !relax.tensor<[3], f32>, !relax.tensor<[3], f32>) -> !relax.tuple<!relax.tensor<[n, 3], f32>, !relax.tensor<[3], f32>, !relax.tensor<[3], f32>>
  // CHECK-NEXT: relax.nn.batch_norm %{{.*}}, axis = 1 :
  %1 = relax.nn.batch_norm %a, %b, %c, %b, %b, axis = 1
    : (!relax.tensor<[n, 3], f32>, !relax.tensor<[3], f32>, !relax.tensor<[m], f32>, !relax.tensor<[3], f32>, !relax.tensor<[3], f32>) -> !relax.tuple<!relax.tensor<rank 2, f32>, !relax.tensor<rank 1, f32>, !relax.tensor<rank 1, f32>>
  // CHECK-NEXT: relax.nn.layer_norm %{{.*}}, axes = [-1], epsilon = 0.001 :
  %2 = relax.nn.layer_norm %a, %b, %b, axes = [-1], epsilon = 0.001
    : (!relax.tensor<[n, 3], f32>, !relax.tensor<[3], f32>, !relax.tensor<[3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.nn.rms_norm %{{.*}} :
  %3 = relax.nn.rms_norm %a, %c
    : (!relax.tensor<[n, 3], f32>, !relax.tensor<[m], f32>) -> !relax.tensor<rank 2, f32>
  return
}

// CHECK-LABEL: @attention(
func.func @attention(
    %a: !relax.tensor<[n, 5, 4, 8], f32>,
    %b: !relax.tensor<[n, m, 2, 8], f32>,
    %c: !relax.tensor<[n, m, 2, 6], f32>,
    %d: !relax.tensor<rank 4, f32>,
    %e: !relax.tensor<[1, 4, 1, m], f32>,
    %f: !relax.tensor<[3], i32>,
    %g: !relax.tensor<[], i32>) {
  // CHECK-NEXT: relax.nn.attention %{{.*}}, scale = 0.5, causal_mask = "TopLeft" :
  %0 = relax.nn.attention %a, %b, %c, scale = 0.5, causal_mask = "TopLeft"
    : (!relax.tensor<[n, 5, 4, 8], f32>, !relax.tensor<[n, m, 2, 8], f32>, !relax.tensor<[n, m, 2, 6], f32>) -> !relax.tensor<[n, 5, 4, 6], f32>
  // CHECK-NEXT: relax.nn.attention %{{.*}} :
  %1 = relax.nn.attention %a, %d, %c
    : (!relax.tensor<[n, 5, 4, 8], f32>, !relax.tensor<rank 4, f32>, !relax.tensor<[n, m, 2, 6], f32>) -> !relax.tensor<rank 4, f32>
  // CHECK-NEXT: relax.nn.attention_bias %{{.*}} :
  %2 = relax.nn.attention_bias %a, %b, %c, %e
    : (!relax.tensor<[n, 5, 4, 8], f32>, !relax.tensor<[n, m, 2, 8], f32>, !relax.tensor<[n, m, 2, 6], f32>, !relax.tensor<[1, 4, 1, m], f32>) -> !relax.tensor<[n, 5, 4, 6], f32>
  // CHECK-NEXT: relax.nn.attention_var_len %{{.*}}, window_size = 2 :
  %3 = relax.nn.attention_var_len %a, %b, %c, %f, %f, %g, %g, window_size = 2
    : (!relax.tensor<[n, 5, 4, 8], f32>, !relax.tensor<[n, m, 2, 8], f32>, !relax.tensor<[n, m, 2, 6], f32>, !relax.tensor<[3], i32>, !relax.tensor<[3], i32>, !relax.tensor<[], i32>, !relax.tensor<[], i32>) -> !relax.tensor<[n, 5, 4, 6], f32>
  return
}

// CHECK-LABEL: @losses(
func.func @losses(
    %a: !relax.tensor<[n, 3], f32>,
    %b: !relax.tensor<[n], i64>,
    %c: !relax.tensor<[3], f32>) {
  // CHECK-NEXT: relax.nn.cross_entropy_with_logits %{{.*}} :
  %0 = relax.nn.cross_entropy_with_logits %a, %a
    : (!relax.tensor<[n, 3], f32>, !relax.tensor<[n, 3], f32>) -> !relax.tensor<[], f32>
  // CHECK-NEXT: relax.nn.nll_loss %{{.*}} :
  %1 = relax.nn.nll_loss %a, %b
    : (!relax.tensor<[n, 3], f32>, !relax.tensor<[n], i64>) -> !relax.tensor<[], f32>
  // CHECK-NEXT: relax.nn.nll_loss %{{.*}}, reduction = "none", ignore_index = 0 :
  %2 = relax.nn.nll_loss %a, %b, %c, reduction = "none", ignore_index = 0
    : (!relax.tensor<[n, 3], f32>, !relax.tensor<[n], i64>, !relax.tensor<[3], f32>) -> !relax.tensor<[n], f32>
  return
}

// CHECK-LABEL: @collectives(
func.func @collectives(
    %a: !relax.tensor<[n, 3], f32>) {
  // CHECK-NEXT: relax.ccl.allgather %{{.*}}, num_workers = 2 :
  %0 = relax.ccl.allgather %a, num_workers = 2
    : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[2 * n, 3], f32>
  // CHECK-NEXT: relax.ccl.scatter_from_worker0 %{{.*}}, num_workers = 3, axis = 1 :
  %1 = relax.ccl.scatter_from_worker0 %a, num_workers = 3, axis = 1
    : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 1], f32>
  // CHECK-NEXT: relax.dist.redistribute_replica_to_shard %{{.*}}, num_workers = 2, axis = 0 :
  %2 = relax.dist.redistribute_replica_to_shard %a, num_workers = 2, axis = 0
    : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n floordiv 2, 3], f32>
  return
}

// CHECK-LABEL: @indexing(
func.func @indexing(
    %a: !relax.tensor<[n, 3], f32>,
    %b: !relax.tensor<[2, m], i64>,
    %c: !relax.tensor<[2], i64>,
    %d: !relax.tensor<[2, m], f32>) {
  // CHECK-NEXT: relax.take %{{.*}}, axis = -1, mode = "clip" :
  %0 = relax.take %a, %b, axis = -1, mode = "clip"
    : (!relax.tensor<[n, 3], f32>, !relax.tensor<[2, m], i64>) -> !relax.tensor<[n, 2, m], f32>
  // CHECK-NEXT: relax.strided_slice %{{.*}}, axes = [0, 1], begin = [0, -1], end = [n, -4], strides = [1, -2] :
  %1 = relax.strided_slice %a, axes = [0, 1], begin = [0, -1], end = [n, -4], strides = [1, -2]
    : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 2], f32>
  // CHECK-NEXT: relax.strided_slice %{{.*}}, axes = [0, 1], begin = [0, 2], end = [m, 1] :
  %2 = relax.strided_slice %a, axes = [0, 1], begin = [0, 2], end = [m, 1]
    : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[min(m, n), 0], f32>
  // CHECK-NEXT: relax.strided_slice %{{.*}}, axes = [0], begin = [1], end = [m], assume_inbound = true :
  %3 = relax.strided_slice %a, axes = [0], begin = [1], end = [m], assume_inbound = true
    : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[m - 1, 3], f32>
  // CHECK-NEXT: relax.dynamic_strided_slice %{{.*}} :
  %4 = relax.dynamic_strided_slice %a, %c, %c, %c
    : (!relax.tensor<[n, 3], f32>, !relax.tensor<[2], i64>, !relax.tensor<[2], i64>, !relax.tensor<[2], i64>) -> !relax.tensor<rank 2, f32>
  // CHECK-NEXT: relax.scatter_elements %{{.*}}, reduction = "add" :
  %5 = relax.scatter_elements %a, %b, %d, reduction = "add"
    : (!relax.tensor<[n, 3], f32>, !relax.tensor<[2, m], i64>, !relax.tensor<[2, m], f32>) -> !relax.tensor<[n, 3], f32>
  return
}

// CHECK-LABEL: @reshaping(
func.func @reshaping(
    %a: !relax.tensor<[n, 4, 9, 9], f32>,
    %b: !relax.shape<[0, -1, 9]>,
    %c: !relax.tensor<[n, 3], f32>,
    %d: !relax.tensor<*, f32>) {
  // CHECK-NEXT: relax.reshape %{{.*}} :
  %0 = relax.reshape %a, %b
    : (!relax.tensor<[n, 4, 9, 9], f32>, !relax.shape<[0, -1, 9]>) -> !relax.tensor<[n, 36, 9], f32>
  // CHECK-NEXT: relax.flatten %{{.*}} :
  %1 = relax.flatten %c : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[3 * n], f32>
  // CHECK-NEXT: relax.expand_dims %{{.*}}, axis = [0, -1] :
  %2 = relax.expand_dims %c, axis = [0, -1]
    : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[1, n, 3, 1], f32>
  // CHECK-NEXT: relax.squeeze %{{.*}}, axis = [0] :
  %3 = relax.squeeze %c, axis = [0] : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[3], f32>
  // CHECK-NEXT: relax.squeeze %{{.*}} :
  %4 = relax.squeeze %c : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<*, f32>
  // CHECK-NEXT: relax.permute_dims %{{.*}} :
  %5 = relax.permute_dims %c : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[3, n], f32>
  // CHECK-NEXT: relax.permute_dims %{{.*}}, axes = [1, 2, 0] :
  %6 = relax.permute_dims %d, axes = [1, 2, 0]
    : (!relax.tensor<*, f32>) -> !relax.tensor<rank 3, f32>
  // CHECK-NEXT: relax.layout_transform %{{.*}}, index_map = [{{\[}}i0, i1], [i0 floordiv 4, i1, i0 mod 4]], pad_value = 0.0 :
  %7 = relax.layout_transform %c, index_map = [[i0, i1], [i0 floordiv 4, i1, i0 mod 4]], pad_value = 0.0
    : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[(n + 3) floordiv 4, 3, 4], f32>
  return
}

// CHECK-LABEL: @joining(
func.func @joining(
    %a: !relax.tuple<!relax.tensor<[n, 3], f32>, !relax.tensor<[m, 3], f32>>,
    %b: !relax.tuple<!relax.tensor<[n], f32>, !relax.tensor<[2], f32>>,
    %c: !relax.tensor<[n, 3], f32>,
    %d: !relax.tensor<*, f32>) {
  // CHECK-NEXT: relax.concat %{{.*}} :
  %0 = relax.concat %a
    : (!relax.tuple<!relax.tensor<[n, 3], f32>, !relax.tensor<[m, 3], f32>>) -> !relax.tensor<[m + n, 3], f32>
  // CHECK-NEXT: relax.concat %{{.*}}, axis = none :
  %1 = relax.concat %b, axis = none
    : (!relax.tuple<!relax.tensor<[n], f32>, !relax.tensor<[2], f32>>) -> !relax.tensor<[n + 2], f32>
  // CHECK-NEXT: relax.split %{{.*}}, indices_or_sections = 2, axis = 1 :
  %2 = relax.split %c, indices_or_sections = 2, axis = 1
    : (!relax.tensor<[n, 3], f32>) -> !relax.tuple<!relax.tensor<[n, 2], f32>, !relax.tensor<[n, 1], f32>>
  // CHECK-NEXT: relax.split %{{.*}}, indices_or_sections = [2] :
  %3 = relax.split %c, indices_or_sections = [2]
    : (!relax.tensor<[n, 3], f32>) -> !relax.tuple<!relax.tensor<[min(n, 2), 3], f32>, !relax.tensor<[n - min(n, 2), 3], f32>>
  // CHECK-NEXT: relax.split %{{.*}}, indices_or_sections = 1 :
  %4 = relax.split %c, indices_or_sections = 1
    : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 3], f32>
  // CHECK-NEXT: relax.nn.pad %{{.*}}, pad_width = [1, 2, 0, -1], pad_value = 1.0 :
  %5 = relax.nn.pad %c, pad_width = [1, 2, 0, -1], pad_value = 1.0
    : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n + 3, 2], f32>
  // CHECK-NEXT: relax.nn.pad %{{.*}}, pad_width = [1, 2] :
  %6 = relax.nn.pad %d, pad_width = [1, 2] : (!relax.tensor<*, f32>) -> !relax.tensor<rank 1, f32>
  return
}

// CHECK-LABEL: @broadcasting(
func.func @broadcasting(
    %a: !relax.shape<[2, n, 3]>,
    %b: !relax.tensor<[], f32>,
    %c: !relax.tensor<[n, 1], f32>,
    %d: !relax.tensor<[n, 3], f32>,
    %e: !relax.shape<[n, 1]>) {
  // CHECK-NEXT: relax.full %{{.*}}, dtype = "int8" :
  %0 = relax.full %a, %b, dtype = "int8"
    : (!relax.shape<[2, n, 3]>, !relax.tensor<[], f32>) -> !relax.tensor<[2, n, 3], i8>
  // CHECK-NEXT: relax.broadcast_to %{{.*}} :
  %1 = relax.broadcast_to %c, %a
    : (!relax.tensor<[n, 1], f32>, !relax.shape<[2, n, 3]>) -> !relax.tensor<[2, n, 3], f32>
  // CHECK-NEXT: relax.collapse_sum_to %{{.*}} :
  %2 = relax.collapse_sum_to %d, %e
    : (!relax.tensor<[n, 3], f32>, !relax.shape<[n, 1]>) -> !relax.tensor<[n, 1], f32>
  // CHECK-NEXT: relax.collapse_sum_like %{{.*}} :
  %3 = relax.collapse_sum_like %d, %c
    : (!relax.tensor<[n, 3], f32>, !relax.tensor<[n, 1], f32>) -> !relax.tensor<[n, 1], f32>
  // CHECK-NEXT: relax.repeat %{{.*}}, repeats = 2 :
  %4 = relax.repeat %d, repeats = 2 : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[6 * n], f32>
  // CHECK-NEXT: relax.tile %{{.*}}, repeats = [2, 3, 1] :
  %5 = relax.tile %d, repeats = [2, 3, 1]
    : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[2, 3 * n, 3], f32>
  return
}

// CHECK-LABEL: @reduction(
func.func @reduction(
    %a: !relax.tensor<[n, 3], f32>,
    %b: !relax.tensor<*, f32>,
    %c: !relax.tensor<rank 2, f32>) {
  // CHECK-NEXT: relax.sum %{{.*}}, axis = [1] :
  %0 = relax.sum %a, axis = [1] : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n], f32>
  // CHECK-NEXT: relax.prod %{{.*}}, axis = [1] :
  %1 = relax.prod %a, axis = [1] : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n], f32>
  // CHECK-NEXT: relax.mean %{{.*}}, axis = [1] :
  %2 = relax.mean %a, axis = [1] : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n], f32>
  // CHECK-NEXT: relax.std %{{.*}}, axis = [1] :
  %3 = relax.std %a, axis = [1] : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n], f32>
  // CHECK-NEXT: relax.variance %{{.*}}, axis = [1] :
  %4 = relax.variance %a, axis = [1] : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n], f32>
  // CHECK-NEXT: relax.max %{{.*}}, axis = [1] :
  %5 = relax.max %a, axis = [1] : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n], f32>
  // CHECK-NEXT: relax.min %{{.*}}, axis = [1] :
  %6 = relax.min %a, axis = [1] : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n], f32>
  // CHECK-NEXT: relax.sum %{{.*}} :
  %7 = relax.sum %b : (!relax.tensor<*, f32>) -> !relax.tensor<[], f32>
  // CHECK-NEXT: relax.sum %{{.*}}, keepdims = true :
  %8 = relax.sum %c, keepdims = true : (!relax.tensor<rank 2, f32>) -> !relax.tensor<[1, 1], f32>
  // CHECK-NEXT: relax.argmax %{{.*}}, axis = 0, keepdims = true :
  %9 = relax.argmax %a, axis = 0, keepdims = true
    : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[1, 3], i64>
  // CHECK-NEXT: relax.argmin %{{.*}} :
  %10 = relax.argmin %a : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[], i64>
  // CHECK-NEXT: relax.cumsum %{{.*}}, dtype = "float64", exclusive = true :
  %11 = relax.cumsum %a, dtype = "float64", exclusive = true
    : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[3 * n], f64>
  // CHECK-NEXT: relax.cumsum %{{.*}} :
  %12 = relax.cumsum %c : (!relax.tensor<rank 2, f32>) -> !relax.tensor<rank 1, f32>
  // CHECK-NEXT: relax.unique %{{.*}}, return_counts = true, axis = 0 :
  %13 = relax.unique %a, return_counts = true, axis = 0
    : (!relax.tensor<[n, 3], f32>) -> !relax.tuple<!relax.tensor<rank 2, f32>, !relax.tensor<rank 1, i64>>
  return
}

// Properties are stored in full, and left out if they have their default.
// CHECK-LABEL: @normal_forms(
func.func @normal_forms(%a: !relax.tensor<*>) {
  // CHECK-NEXT: relax.nn.max_pool2d %a, pool_size = [2, 2], padding = [1, 0, 1, 0] :
  %0 = relax.nn.max_pool2d %a, padding = [1, 0], strides = 1, pool_size = 2, layout = "NCHW"
    : (!relax.tensor<*>) -> !relax.tensor<rank 4>
  // CHECK-NEXT: relax.layout_transform %a, index_map = [{{\[}}i0, i1], [i1, i0]] :
  %1 = relax.layout_transform %a, index_map = [[row, column], [column, row]]
    : (!relax.tensor<*>) -> !relax.tensor<rank 2>
  return
}
