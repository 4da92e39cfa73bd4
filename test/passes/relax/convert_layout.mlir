// RUN: edgeir-opt %s -p relax-convert-layout --verify-numerics | filecheck %s
// RUN: edgeir-opt %s -p 'relax-convert-layout{kernel-layout=HWIO}' --verify-numerics | filecheck %s --check-prefix=HWIO
// RUN: not edgeir-opt %s -p 'relax-convert-layout{kernel-layout=NCHW}' 2>&1 | filecheck %s --check-prefix=BAD

// HWIO: relax.nn.conv2d {{.*}} data_layout = "NHWC", kernel_layout = "HWIO"
// BAD: error: {{.*}}cannot convert 'OHWI' to 'NCHW'

// CHECK-LABEL: @residual(
// CHECK-NEXT:    relax.permute_dims %x, axes = [0, 2, 3, 1]
// CHECK-NEXT:    relax.constant {{.*}} tensor<2x1x1x2xf32>
// CHECK-NEXT:    relax.nn.conv2d {{.*}} data_layout = "NHWC", kernel_layout = "OHWI"
// CHECK-NEXT:    relax.constant {{.*}} tensor<1x1x1x2xf32>
// CHECK-NEXT:    relax.add
// CHECK-NEXT:    relax.nn.relu
// CHECK-NEXT:    relax.constant
// CHECK-NEXT:    relax.nn.conv2d
// CHECK-NEXT:    relax.add
// CHECK-NEXT:    relax.permute_dims {{.*}} axes = [0, 3, 1, 2]
// CHECK-NEXT:    return
func.func @residual(%x: !relax.tensor<[n, 2, 4, 4], f32>) -> !relax.tensor<[n, 2, 4, 4], f32> {
  %0 = relax.constant dense<[[[[1.000000e+00]], [[2.000000e+00]]], [[[3.000000e+00]], [[4.000000e+00]]]]> : tensor<2x2x1x1xf32>
  %1 = relax.nn.conv2d %x, %0 : (!relax.tensor<[n, 2, 4, 4], f32>, !relax.tensor<[2, 2, 1, 1], f32>) -> !relax.tensor<[n, 2, 4, 4], f32>
  %2 = relax.constant dense<[[[1.000000e+00]], [[2.000000e+00]]]> : tensor<2x1x1xf32>
  %3 = relax.add %1, %2 : (!relax.tensor<[n, 2, 4, 4], f32>, !relax.tensor<[2, 1, 1], f32>) -> !relax.tensor<[n, 2, 4, 4], f32>
  %4 = relax.nn.relu %3 : (!relax.tensor<[n, 2, 4, 4], f32>) -> !relax.tensor<[n, 2, 4, 4], f32>
  %5 = relax.constant dense<[[[[1.000000e+00]], [[2.000000e+00]]], [[[3.000000e+00]], [[4.000000e+00]]]]> : tensor<2x2x1x1xf32>
  %6 = relax.nn.conv2d %4, %5 : (!relax.tensor<[n, 2, 4, 4], f32>, !relax.tensor<[2, 2, 1, 1], f32>) -> !relax.tensor<[n, 2, 4, 4], f32>
  %7 = relax.add %6, %4 : (!relax.tensor<[n, 2, 4, 4], f32>, !relax.tensor<[n, 2, 4, 4], f32>) -> !relax.tensor<[n, 2, 4, 4], f32>
  return %7 : !relax.tensor<[n, 2, 4, 4], f32>
}

// A scalar needs nothing.
// CHECK-LABEL: @other_operands(
// CHECK-NEXT:    relax.permute_dims %x, axes = [0, 2, 3, 1]
// CHECK-NEXT:    relax.nn.max_pool2d {{.*}} layout = "NHWC"
// CHECK-NEXT:    relax.expand_dims %y
// CHECK-NEXT:    relax.permute_dims
// CHECK-NEXT:    relax.add
// CHECK-NEXT:    relax.multiply {{.*}}, %s
// CHECK-NEXT:    relax.permute_dims {{.*}} axes = [0, 3, 1, 2]
// CHECK-NEXT:    return
func.func @other_operands(%x: !relax.tensor<[n, 2, 4, 4], f32>, %y: !relax.tensor<[4], f32>, %s: !relax.tensor<[], f32>) -> !relax.tensor<[n, 2, 4, 4], f32> {
  %0 = relax.nn.max_pool2d %x : (!relax.tensor<[n, 2, 4, 4], f32>) -> !relax.tensor<[n, 2, 4, 4], f32>
  %1 = relax.add %0, %y : (!relax.tensor<[n, 2, 4, 4], f32>, !relax.tensor<[4], f32>) -> !relax.tensor<[n, 2, 4, 4], f32>
  %2 = relax.multiply %1, %s : (!relax.tensor<[n, 2, 4, 4], f32>, !relax.tensor<[], f32>) -> !relax.tensor<[n, 2, 4, 4], f32>
  return %2 : !relax.tensor<[n, 2, 4, 4], f32>
}

// CHECK-LABEL: @axes(
// CHECK-NEXT:    relax.permute_dims %x, axes = [0, 2, 3, 1]
// CHECK-NEXT:    relax.nn.max_pool2d {{.*}} layout = "NHWC"
// CHECK-NEXT:    relax.nn.softmax {{.*}} axis = 3
// CHECK-NEXT:    relax.nn.pad {{.*}} [0, 0, 0, 0, 2, 0, 0, 1]
// CHECK-NEXT:    relax.strided_slice {{.*}} axes = [2]
// CHECK-NEXT:    relax.tuple
// CHECK-NEXT:    relax.concat {{.*}} axis = 3
// CHECK-NEXT:    relax.permute_dims {{.*}} axes = [0, 3, 1, 2]
// CHECK-NEXT:    return
func.func @axes(%x: !relax.tensor<[n, 2, 4, 4], f32>) -> !relax.tensor<[n, 6, 4, 2], f32> {
  %0 = relax.nn.max_pool2d %x : (!relax.tensor<[n, 2, 4, 4], f32>) -> !relax.tensor<[n, 2, 4, 4], f32>
  %1 = relax.nn.softmax %0, axis = 1 : (!relax.tensor<[n, 2, 4, 4], f32>) -> !relax.tensor<[n, 2, 4, 4], f32>
  %2 = relax.nn.pad %1, pad_width = [0, 0, 0, 1, 0, 0, 2, 0] : (!relax.tensor<[n, 2, 4, 4], f32>) -> !relax.tensor<[n, 3, 4, 6], f32>
  %3 = relax.strided_slice %2, axes = [-1], begin = [1], end = [3] : (!relax.tensor<[n, 3, 4, 6], f32>) -> !relax.tensor<[n, 3, 4, 2], f32>
  %4 = relax.tuple %3, %3 : (!relax.tensor<[n, 3, 4, 2], f32>, !relax.tensor<[n, 3, 4, 2], f32>) -> !relax.tuple<!relax.tensor<[n, 3, 4, 2], f32>, !relax.tensor<[n, 3, 4, 2], f32>>
  %5 = relax.concat %4, axis = 1 : (!relax.tuple<!relax.tensor<[n, 3, 4, 2], f32>, !relax.tensor<[n, 3, 4, 2], f32>>) -> !relax.tensor<[n, 6, 4, 2], f32>
  return %5 : !relax.tensor<[n, 6, 4, 2], f32>
}

// CHECK-LABEL: @tuples(
// CHECK-NEXT:    relax.permute_dims %x, axes = [0, 2, 3, 1]
// CHECK-NEXT:    relax.nn.max_pool2d {{.*}} layout = "NHWC"
// CHECK-NEXT:    relax.nn.batch_norm {{.*}} axis = 3
// CHECK-NEXT:    relax.tuple_get_item
// CHECK-NEXT:    relax.split {{.*}} axis = 1
// CHECK-NEXT:    relax.tuple_get_item
// CHECK-NEXT:    relax.permute_dims {{.*}} axes = [0, 3, 1, 2]
// CHECK-NEXT:    return
func.func @tuples(%x: !relax.tensor<[n, 2, 4, 4], f32>, %c: !relax.tensor<[2], f32>) -> !relax.tensor<[n, 2, 2, 4], f32> {
  %0 = relax.nn.max_pool2d %x : (!relax.tensor<[n, 2, 4, 4], f32>) -> !relax.tensor<[n, 2, 4, 4], f32>
  %1 = relax.nn.batch_norm %0, %c, %c, %c, %c, axis = 1 : (!relax.tensor<[n, 2, 4, 4], f32>, !relax.tensor<[2], f32>, !relax.tensor<[2], f32>, !relax.tensor<[2], f32>, !relax.tensor<[2], f32>) -> !relax.tuple<!relax.tensor<[n, 2, 4, 4], f32>, !relax.tensor<[2], f32>, !relax.tensor<[2], f32>>
  %2 = relax.tuple_get_item %1, index = 0 : (!relax.tuple<!relax.tensor<[n, 2, 4, 4], f32>, !relax.tensor<[2], f32>, !relax.tensor<[2], f32>>) -> !relax.tensor<[n, 2, 4, 4], f32>
  %3 = relax.split %2, indices_or_sections = 2, axis = 2 : (!relax.tensor<[n, 2, 4, 4], f32>) -> !relax.tuple<!relax.tensor<[n, 2, 2, 4], f32>, !relax.tensor<[n, 2, 2, 4], f32>>
  %4 = relax.tuple_get_item %3, index = 1 : (!relax.tuple<!relax.tensor<[n, 2, 2, 4], f32>, !relax.tensor<[n, 2, 2, 4], f32>>) -> !relax.tensor<[n, 2, 2, 4], f32>
  return %4 : !relax.tensor<[n, 2, 2, 4], f32>
}

// CHECK-LABEL: @layer_norm(
// CHECK-NEXT:    relax.permute_dims %x, axes = [0, 2, 3, 1]
// CHECK-NEXT:    relax.nn.max_pool2d {{.*}} layout = "NHWC"
// CHECK-NEXT:    relax.permute_dims %g
// CHECK-NEXT:    relax.permute_dims %g
// CHECK-NEXT:    relax.nn.layer_norm {{.*}} axes = [2, 3]
// CHECK-NEXT:    relax.permute_dims {{.*}} axes = [0, 3, 1, 2]
// CHECK-NEXT:    return
func.func @layer_norm(%x: !relax.tensor<[n, 2, 4, 4], f32>, %g: !relax.tensor<[2, 4], f32>) -> !relax.tensor<[n, 2, 4, 4], f32> {
  %0 = relax.nn.max_pool2d %x : (!relax.tensor<[n, 2, 4, 4], f32>) -> !relax.tensor<[n, 2, 4, 4], f32>
  %1 = relax.nn.layer_norm %0, %g, %g, axes = [1, 3] : (!relax.tensor<[n, 2, 4, 4], f32>, !relax.tensor<[2, 4], f32>, !relax.tensor<[2, 4], f32>) -> !relax.tensor<[n, 2, 4, 4], f32>
  return %1 : !relax.tensor<[n, 2, 4, 4], f32>
}

// Nothing is left of the permutation.
// CHECK-LABEL: @global_mean(
// CHECK-NEXT:    relax.permute_dims %x, axes = [0, 2, 3, 1]
// CHECK-NEXT:    relax.nn.max_pool2d {{.*}} layout = "NHWC"
// CHECK-NEXT:    relax.mean {{.*}} axis = [1, 2]
// CHECK-NEXT:    return
func.func @global_mean(%x: !relax.tensor<[n, 2, 4, 4], f32>) -> !relax.tensor<[n, 2], f32> {
  %0 = relax.nn.max_pool2d %x : (!relax.tensor<[n, 2, 4, 4], f32>) -> !relax.tensor<[n, 2, 4, 4], f32>
  %1 = relax.mean %0, axis = [2, 3] : (!relax.tensor<[n, 2, 4, 4], f32>) -> !relax.tensor<[n, 2], f32>
  return %1 : !relax.tensor<[n, 2], f32>
}

// A reshape depends on the order, and a higher rank has no layout.
// CHECK-LABEL: @barriers(
// CHECK-NEXT:    relax.permute_dims %x, axes = [0, 2, 3, 1]
// CHECK-NEXT:    relax.nn.max_pool2d {{.*}} layout = "NHWC"
// CHECK-NEXT:    relax.permute_dims
// CHECK-NEXT:    relax.flatten
// CHECK-NEXT:    relax.add {{.*}}, %y
// CHECK-NEXT:    return
func.func @barriers(%x: !relax.tensor<[n, 2, 4, 4], f32>, %y: !relax.tensor<[2, 1, 1, 1, 1], f32>) -> (!relax.tensor<[32 * n], f32>, !relax.tensor<[2, n, 2, 4, 4], f32>) {
  %0 = relax.nn.max_pool2d %x : (!relax.tensor<[n, 2, 4, 4], f32>) -> !relax.tensor<[n, 2, 4, 4], f32>
  %1 = relax.flatten %0 : (!relax.tensor<[n, 2, 4, 4], f32>) -> !relax.tensor<[32 * n], f32>
  %2 = relax.add %0, %y : (!relax.tensor<[n, 2, 4, 4], f32>, !relax.tensor<[2, 1, 1, 1, 1], f32>) -> !relax.tensor<[2, n, 2, 4, 4], f32>
  return %1, %2 : !relax.tensor<[32 * n], f32>, !relax.tensor<[2, n, 2, 4, 4], f32>
}

// CHECK-LABEL: @negative_blocked(
// CHECK-NEXT:    relax.nn.max_pool2d %x, layout = "NCHW4c"
// CHECK-NEXT:    relax.nn.conv2d %x, %k
// CHECK-NEXT:    return
func.func @negative_blocked(%x: !relax.tensor<[n, 1, 3, 3, 4], f32>, %k: !relax.tensor<[2, 4, 1, 1], f32>) -> (!relax.tensor<[n, 1, 3, 3, 4], f32>, !relax.tensor<[n, 1, 3, 3, 4], f32>) {
  %0 = relax.nn.max_pool2d %x, layout = "NCHW4c" : (!relax.tensor<[n, 1, 3, 3, 4], f32>) -> !relax.tensor<[n, 1, 3, 3, 4], f32>
  %1 = relax.nn.conv2d %x, %k, data_layout = "NCHW4c" : (!relax.tensor<[n, 1, 3, 3, 4], f32>, !relax.tensor<[2, 4, 1, 1], f32>) -> !relax.tensor<[n, 1, 3, 3, 4], f32>
  return %0, %1 : !relax.tensor<[n, 1, 3, 3, 4], f32>, !relax.tensor<[n, 1, 3, 3, 4], f32>
}

// CHECK-LABEL: @converted(
// CHECK-NEXT:    relax.nn.max_pool2d %x
// CHECK-NEXT:    relax.nn.conv2d
// CHECK-NEXT:    return
func.func @converted(%x: !relax.tensor<[n, 2, 4, 4], f32>, %k: !relax.tensor<[2, 1, 1, 4], f32>) -> !relax.tensor<[n, 2, 4, 2], f32> {
  %0 = relax.nn.max_pool2d %x, layout = "NHWC" : (!relax.tensor<[n, 2, 4, 4], f32>) -> !relax.tensor<[n, 2, 4, 4], f32>
  %1 = relax.nn.conv2d %0, %k, data_layout = "NHWC", kernel_layout = "OHWI" : (!relax.tensor<[n, 2, 4, 4], f32>, !relax.tensor<[2, 1, 1, 4], f32>) -> !relax.tensor<[n, 2, 4, 2], f32>
  return %1 : !relax.tensor<[n, 2, 4, 2], f32>
}

// No op follows a permutation that is not the layouts'.
// CHECK-LABEL: @negative_other_permutation(
// CHECK-NEXT:    relax.permute_dims
// CHECK-NEXT:    relax.nn.relu
// CHECK-NEXT:    relax.nn.pad
// CHECK-NEXT:    relax.strided_slice
// CHECK-NEXT:    relax.sum
// CHECK-NEXT:    relax.split
// CHECK-NEXT:    relax.nn.layer_norm
// CHECK-NEXT:    relax.nn.batch_norm
// CHECK-NEXT:    relax.tuple
// CHECK-NEXT:    relax.concat
// CHECK-NEXT:    return
func.func @negative_other_permutation(%x: !relax.tensor<[n, 2, 4, 4], f32>, %c: !relax.tensor<[4], f32>) -> (!relax.tensor<[n, 4, 2, 4], f32>, !relax.tensor<[n + 2, 6, 4, 6], f32>, !relax.tensor<[n, 1, 2, 4], f32>, !relax.tensor<[n, 2, 4], f32>, !relax.tuple<!relax.tensor<[n, 2, 2, 4], f32>, !relax.tensor<[n, 2, 2, 4], f32>>, !relax.tensor<[n, 4, 2, 4], f32>, !relax.tuple<!relax.tensor<[n, 4, 2, 4], f32>, !relax.tensor<[4], f32>, !relax.tensor<[4], f32>>, !relax.tensor<[2 * n, 4, 2, 4], f32>) {
  %0 = relax.permute_dims %x, axes = [0, 2, 1, 3] : (!relax.tensor<[n, 2, 4, 4], f32>) -> !relax.tensor<[n, 4, 2, 4], f32>
  %1 = relax.nn.relu %0 : (!relax.tensor<[n, 4, 2, 4], f32>) -> !relax.tensor<[n, 4, 2, 4], f32>
  %2 = relax.nn.pad %0, pad_width = [1, 1, 1, 1, 1, 1, 1, 1] : (!relax.tensor<[n, 4, 2, 4], f32>) -> !relax.tensor<[n + 2, 6, 4, 6], f32>
  %3 = relax.strided_slice %0, axes = [1], begin = [0], end = [1] : (!relax.tensor<[n, 4, 2, 4], f32>) -> !relax.tensor<[n, 1, 2, 4], f32>
  %4 = relax.sum %0, axis = [1] : (!relax.tensor<[n, 4, 2, 4], f32>) -> !relax.tensor<[n, 2, 4], f32>
  %5 = relax.split %0, indices_or_sections = 2, axis = 1 : (!relax.tensor<[n, 4, 2, 4], f32>) -> !relax.tuple<!relax.tensor<[n, 2, 2, 4], f32>, !relax.tensor<[n, 2, 2, 4], f32>>
  %6 = relax.nn.layer_norm %0, %c, %c, axes = [1] : (!relax.tensor<[n, 4, 2, 4], f32>, !relax.tensor<[4], f32>, !relax.tensor<[4], f32>) -> !relax.tensor<[n, 4, 2, 4], f32>
  %7 = relax.nn.batch_norm %0, %c, %c, %c, %c, axis = 1 : (!relax.tensor<[n, 4, 2, 4], f32>, !relax.tensor<[4], f32>, !relax.tensor<[4], f32>, !relax.tensor<[4], f32>, !relax.tensor<[4], f32>) -> !relax.tuple<!relax.tensor<[n, 4, 2, 4], f32>, !relax.tensor<[4], f32>, !relax.tensor<[4], f32>>
  %8 = relax.tuple %0, %0 : (!relax.tensor<[n, 4, 2, 4], f32>, !relax.tensor<[n, 4, 2, 4], f32>) -> !relax.tuple<!relax.tensor<[n, 4, 2, 4], f32>, !relax.tensor<[n, 4, 2, 4], f32>>
  %9 = relax.concat %8 : (!relax.tuple<!relax.tensor<[n, 4, 2, 4], f32>, !relax.tensor<[n, 4, 2, 4], f32>>) -> !relax.tensor<[2 * n, 4, 2, 4], f32>
  return %1, %2, %3, %4, %5, %6, %7, %9 : !relax.tensor<[n, 4, 2, 4], f32>, !relax.tensor<[n + 2, 6, 4, 6], f32>, !relax.tensor<[n, 1, 2, 4], f32>, !relax.tensor<[n, 2, 4], f32>, !relax.tuple<!relax.tensor<[n, 2, 2, 4], f32>, !relax.tensor<[n, 2, 2, 4], f32>>, !relax.tensor<[n, 4, 2, 4], f32>, !relax.tuple<!relax.tensor<[n, 4, 2, 4], f32>, !relax.tensor<[4], f32>, !relax.tensor<[4], f32>>, !relax.tensor<[2 * n, 4, 2, 4], f32>
}
