// RUN: edgeir-opt %s -p canonicalize --verify-numerics | filecheck %s

// CHECK-LABEL: @no_ops(
// CHECK-NEXT:    return %x, %x, %x, %x, %x, %x, %x, %x, %x, %x :
func.func @no_ops(%x: !relax.tensor<[n, 6], f32>) -> (!relax.tensor<[n, 6], f32>, !relax.tensor<[n, 6], f32>, !relax.tensor<[n, 6], f32>, !relax.tensor<[n, 6], f32>, !relax.tensor<[n, 6], f32>, !relax.tensor<[n, 6], f32>, !relax.tensor<[n, 6], f32>, !relax.tensor<[n, 6], f32>, !relax.tensor<[n, 6], f32>, !relax.tensor<[n, 6], f32>) {
  %0 = relax.shape values = [0, -1] : () -> !relax.shape<[0, -1]>
  %1 = relax.reshape %x, %0 : (!relax.tensor<[n, 6], f32>, !relax.shape<[0, -1]>) -> !relax.tensor<[n, 6], f32>
  %2 = relax.shape values = [n, 6] : () -> !relax.shape<[n, 6]>
  %3 = relax.broadcast_to %x, %2 : (!relax.tensor<[n, 6], f32>, !relax.shape<[n, 6]>) -> !relax.tensor<[n, 6], f32>
  %4 = relax.tile %x, repeats = [1] : (!relax.tensor<[n, 6], f32>) -> !relax.tensor<[n, 6], f32>
  %5 = relax.strided_slice %x, axes = [1], begin = [0], end = [9] : (!relax.tensor<[n, 6], f32>) -> !relax.tensor<[n, 6], f32>
  %6 = relax.collapse_sum_like %x, %x : (!relax.tensor<[n, 6], f32>, !relax.tensor<[n, 6], f32>) -> !relax.tensor<[n, 6], f32>
  %7 = relax.permute_dims %x, axes = [0, -1] : (!relax.tensor<[n, 6], f32>) -> !relax.tensor<[n, 6], f32>
  %8 = relax.astype %x, dtype = "float32" : (!relax.tensor<[n, 6], f32>) -> !relax.tensor<[n, 6], f32>
  %9 = relax.nn.pad %x, pad_width = [0, 0, 0, 0] : (!relax.tensor<[n, 6], f32>) -> !relax.tensor<[n, 6], f32>
  %10 = relax.tuple %x : (!relax.tensor<[n, 6], f32>) -> !relax.tuple<!relax.tensor<[n, 6], f32>>
  %11 = relax.concat %10 : (!relax.tuple<!relax.tensor<[n, 6], f32>>) -> !relax.tensor<[n, 6], f32>
  %12 = relax.constant dense<1.000000e+00> : tensor<f32>
  %13 = relax.multiply %12, %x : (!relax.tensor<[], f32>, !relax.tensor<[n, 6], f32>) -> !relax.tensor<[n, 6], f32>
  %14 = relax.constant dense<1.000000e+00> : tensor<f32>
  %15 = relax.divide %13, %14 : (!relax.tensor<[n, 6], f32>, !relax.tensor<[], f32>) -> !relax.tensor<[n, 6], f32>
  return %1, %3, %4, %5, %6, %7, %8, %9, %11, %15 : !relax.tensor<[n, 6], f32>, !relax.tensor<[n, 6], f32>, !relax.tensor<[n, 6], f32>, !relax.tensor<[n, 6], f32>, !relax.tensor<[n, 6], f32>, !relax.tensor<[n, 6], f32>, !relax.tensor<[n, 6], f32>, !relax.tensor<[n, 6], f32>, !relax.tensor<[n, 6], f32>, !relax.tensor<[n, 6], f32>
}

// These keep the type, but not the elements.
// CHECK-LABEL: @negative_same_type(
// CHECK-NEXT:    relax.strided_slice
// CHECK-NEXT:    relax.nn.pad
// CHECK-NEXT:    relax.permute_dims
// CHECK-NEXT:    relax.constant
// CHECK-NEXT:    relax.divide
// CHECK-NEXT:    relax.constant
// CHECK-NEXT:    relax.multiply
// CHECK-NEXT:    return
func.func @negative_same_type(%x: !relax.tensor<[3, 3], f32>) -> (!relax.tensor<[3, 3], f32>, !relax.tensor<[3, 3], f32>, !relax.tensor<[3, 3], f32>, !relax.tensor<[3, 3], f32>, !relax.tensor<[3, 3], f32>) {
  %0 = relax.strided_slice %x, axes = [1], begin = [-1], end = [-9], strides = [-1] : (!relax.tensor<[3, 3], f32>) -> !relax.tensor<[3, 3], f32>
  %1 = relax.nn.pad %x, pad_width = [0, 0, 1, -1] : (!relax.tensor<[3, 3], f32>) -> !relax.tensor<[3, 3], f32>
  %2 = relax.permute_dims %x : (!relax.tensor<[3, 3], f32>) -> !relax.tensor<[3, 3], f32>
  %3 = relax.constant dense<1.000000e+00> : tensor<f32>
  %4 = relax.divide %3, %x : (!relax.tensor<[], f32>, !relax.tensor<[3, 3], f32>) -> !relax.tensor<[3, 3], f32>
  %5 = relax.constant dense<2.000000e+00> : tensor<f32>
  %6 = relax.multiply %x, %5 : (!relax.tensor<[3, 3], f32>, !relax.tensor<[], f32>) -> !relax.tensor<[3, 3], f32>
  return %0, %1, %2, %4, %6 : !relax.tensor<[3, 3], f32>, !relax.tensor<[3, 3], f32>, !relax.tensor<[3, 3], f32>, !relax.tensor<[3, 3], f32>, !relax.tensor<[3, 3], f32>
}

// CHECK-LABEL: @negative_growing(
// CHECK-NEXT:    relax.constant
// CHECK-NEXT:    relax.multiply
// CHECK-NEXT:    relax.tile
// CHECK-NEXT:    relax.tuple
// CHECK-NEXT:    relax.concat
// CHECK-NEXT:    return
func.func @negative_growing(%x: !relax.tensor<[n, 6], f32>) -> (!relax.tensor<[2, n, 6], f32>, !relax.tensor<[n, 12], f32>, !relax.tensor<[2 * n, 6], f32>) {
  %0 = relax.constant dense<1.000000e+00> : tensor<2x1x1xf32>
  %1 = relax.multiply %x, %0 : (!relax.tensor<[n, 6], f32>, !relax.tensor<[2, 1, 1], f32>) -> !relax.tensor<[2, n, 6], f32>
  %2 = relax.tile %x, repeats = [2] : (!relax.tensor<[n, 6], f32>) -> !relax.tensor<[n, 12], f32>
  %3 = relax.tuple %x, %x : (!relax.tensor<[n, 6], f32>, !relax.tensor<[n, 6], f32>) -> !relax.tuple<!relax.tensor<[n, 6], f32>, !relax.tensor<[n, 6], f32>>
  %4 = relax.concat %3 : (!relax.tuple<!relax.tensor<[n, 6], f32>, !relax.tensor<[n, 6], f32>>) -> !relax.tensor<[2 * n, 6], f32>
  return %1, %2, %4 : !relax.tensor<[2, n, 6], f32>, !relax.tensor<[n, 12], f32>, !relax.tensor<[2 * n, 6], f32>
}

// Equal types say nothing while the dims are unknown.
// CHECK-LABEL: @negative_unknown_dims(
// CHECK-NEXT:    relax.tile
// CHECK-NEXT:    relax.constant
// CHECK-NEXT:    relax.multiply
// CHECK-NEXT:    relax.expand_dims
// CHECK-NEXT:    relax.squeeze
// CHECK-NEXT:    return
func.func @negative_unknown_dims(%x: !relax.tensor<rank 2, f32>) -> (!relax.tensor<rank 2, f32>, !relax.tensor<rank 2, f32>, !relax.tensor<rank 2, f32>) {
  %0 = relax.tile %x, repeats = [2] : (!relax.tensor<rank 2, f32>) -> !relax.tensor<rank 2, f32>
  %1 = relax.constant dense<1.000000e+00> : tensor<2x1xf32>
  %2 = relax.multiply %x, %1 : (!relax.tensor<rank 2, f32>, !relax.tensor<[2, 1], f32>) -> !relax.tensor<rank 2, f32>
  %3 = relax.expand_dims %x, axis = [0] : (!relax.tensor<rank 2, f32>) -> !relax.tensor<rank 3, f32>
  %4 = relax.squeeze %3, axis = [0] : (!relax.tensor<rank 3, f32>) -> !relax.tensor<rank 2, f32>
  return %0, %2, %4 : !relax.tensor<rank 2, f32>, !relax.tensor<rank 2, f32>, !relax.tensor<rank 2, f32>
}

// The product is on a device, and its operand is not.
// CHECK-LABEL: @device_stays(
// CHECK-NEXT:    relax.constant
// CHECK-NEXT:    relax.multiply
// CHECK-NEXT:    return
func.func @device_stays(%x: !relax.tensor<[n, 6], f32>) -> !relax.tensor<[n, 6], f32, "cuda:0"> {
  %0 = relax.constant dense<1.000000e+00> : tensor<f32> -> !relax.tensor<[], f32, "cuda:0">
  %1 = relax.multiply %x, %0 : (!relax.tensor<[n, 6], f32>, !relax.tensor<[], f32, "cuda:0">) -> !relax.tensor<[n, 6], f32, "cuda:0">
  return %1 : !relax.tensor<[n, 6], f32, "cuda:0">
}

// The 0 and the -1 refer to the value in between.
// CHECK-LABEL: @reshapes(
// CHECK-NEXT:    %[[S:.*]] = relax.shape values = [1, 2 * n, 3]
// CHECK-NEXT:    %[[R:.*]] = relax.reshape %x, %[[S]] {{.*}} -> !relax.tensor<[1, 2 * n, 3], f32, "cuda:0">
// CHECK-NEXT:    return %[[R]], %x :
func.func @reshapes(%x: !relax.tensor<[n, 6], f32, "cuda:0">) -> (!relax.tensor<[1, 2 * n, 3], f32, "cuda:0">, !relax.tensor<[n, 6], f32, "cuda:0">) {
  %0 = relax.flatten %x : (!relax.tensor<[n, 6], f32, "cuda:0">) -> !relax.tensor<[6 * n], f32, "cuda:0">
  %1 = relax.expand_dims %0, axis = [0] : (!relax.tensor<[6 * n], f32, "cuda:0">) -> !relax.tensor<[1, 6 * n], f32, "cuda:0">
  %2 = relax.shape values = [0, -1, 3] : () -> !relax.shape<[0, -1, 3]>
  %3 = relax.reshape %1, %2 : (!relax.tensor<[1, 6 * n], f32, "cuda:0">, !relax.shape<[0, -1, 3]>) -> !relax.tensor<[1, 2 * n, 3], f32, "cuda:0">
  %4 = relax.expand_dims %x, axis = [1] : (!relax.tensor<[n, 6], f32, "cuda:0">) -> !relax.tensor<[n, 1, 6], f32, "cuda:0">
  %5 = relax.squeeze %4, axis = [1] : (!relax.tensor<[n, 1, 6], f32, "cuda:0">) -> !relax.tensor<[n, 6], f32, "cuda:0">
  return %3, %5 : !relax.tensor<[1, 2 * n, 3], f32, "cuda:0">, !relax.tensor<[n, 6], f32, "cuda:0">
}

// In a reshape of %x, a 0 would stand for 2.
// CHECK-LABEL: @negative_empty(
// CHECK-NEXT:    relax.flatten
// CHECK-NEXT:    relax.expand_dims
// CHECK-NEXT:    return
func.func @negative_empty(%x: !relax.tensor<[2, 0], f32>) -> !relax.tensor<[0, 1], f32> {
  %0 = relax.flatten %x : (!relax.tensor<[2, 0], f32>) -> !relax.tensor<[0], f32>
  %1 = relax.expand_dims %0, axis = [1] : (!relax.tensor<[0], f32>) -> !relax.tensor<[0, 1], f32>
  return %1 : !relax.tensor<[0, 1], f32>
}

// CHECK-LABEL: @permutations(
// CHECK-NEXT:    %[[P:.*]] = relax.permute_dims %x, axes = [0, 2, 1]
// CHECK-NEXT:    return %[[P]], %x :
func.func @permutations(%x: !relax.tensor<[n, 3, 4], f32>) -> (!relax.tensor<[n, 4, 3], f32>, !relax.tensor<[n, 3, 4], f32>) {
  %0 = relax.permute_dims %x, axes = [1, -1, 0] : (!relax.tensor<[n, 3, 4], f32>) -> !relax.tensor<[3, 4, n], f32>
  %1 = relax.permute_dims %0 : (!relax.tensor<[3, 4, n], f32>) -> !relax.tensor<[n, 4, 3], f32>
  %2 = relax.permute_dims %x : (!relax.tensor<[n, 3, 4], f32>) -> !relax.tensor<[4, 3, n], f32>
  %3 = relax.permute_dims %2 : (!relax.tensor<[4, 3, n], f32>) -> !relax.tensor<[n, 3, 4], f32>
  return %1, %3 : !relax.tensor<[n, 4, 3], f32>, !relax.tensor<[n, 3, 4], f32>
}

// CHECK-LABEL: @negative_unknown_rank(
// CHECK-NEXT:    relax.permute_dims
// CHECK-NEXT:    relax.permute_dims
// CHECK-NEXT:    return
func.func @negative_unknown_rank(%x: !relax.tensor<*, f32>) -> !relax.tensor<*, f32> {
  %0 = relax.permute_dims %x : (!relax.tensor<*, f32>) -> !relax.tensor<*, f32>
  %1 = relax.permute_dims %0 : (!relax.tensor<*, f32>) -> !relax.tensor<*, f32>
  return %1 : !relax.tensor<*, f32>
}

// CHECK-LABEL: @exact_casts(
// CHECK-NEXT:    %[[A:.*]] = relax.astype %i, dtype = "float16"
// CHECK-NEXT:    return %x, %[[A]] :
func.func @exact_casts(%x: !relax.tensor<[n, 6], f32>, %i: !relax.tensor<[4], i8>) -> (!relax.tensor<[n, 6], f32>, !relax.tensor<[4], f16>) {
  %0 = relax.astype %x, dtype = "float64" : (!relax.tensor<[n, 6], f32>) -> !relax.tensor<[n, 6], f64>
  %1 = relax.astype %0, dtype = "float32" : (!relax.tensor<[n, 6], f64>) -> !relax.tensor<[n, 6], f32>
  %2 = relax.astype %i, dtype = "int32" : (!relax.tensor<[4], i8>) -> !relax.tensor<[4], i32>
  %3 = relax.astype %2, dtype = "float16" : (!relax.tensor<[4], i32>) -> !relax.tensor<[4], f16>
  return %1, %3 : !relax.tensor<[n, 6], f32>, !relax.tensor<[4], f16>
}

// The first of each pair rounds, wraps, or overflows in another way.
// CHECK-LABEL: @negative_lossy_casts(
// CHECK-NEXT:    relax.astype {{.*}} "float16"
// CHECK-NEXT:    relax.astype {{.*}} "float32"
// CHECK-NEXT:    relax.astype {{.*}} "float64"
// CHECK-NEXT:    relax.astype {{.*}} "int64"
// CHECK-NEXT:    relax.astype {{.*}} "uint64"
// CHECK-NEXT:    relax.astype {{.*}} "float64"
// CHECK-NEXT:    relax.astype {{.*}} "float64"
// CHECK-NEXT:    relax.astype {{.*}} "int8"
// CHECK-NEXT:    return
func.func @negative_lossy_casts(%x: !relax.tensor<[n, 6], f32>, %l: !relax.tensor<[4], i64>, %i: !relax.tensor<[4], i32>) -> (!relax.tensor<[n, 6], f32>, !relax.tensor<[4], i64>, !relax.tensor<[4], f64>, !relax.tensor<[4], i8>) {
  %0 = relax.astype %x, dtype = "float16" : (!relax.tensor<[n, 6], f32>) -> !relax.tensor<[n, 6], f16>
  %1 = relax.astype %0, dtype = "float32" : (!relax.tensor<[n, 6], f16>) -> !relax.tensor<[n, 6], f32>
  %2 = relax.astype %l, dtype = "float64" : (!relax.tensor<[4], i64>) -> !relax.tensor<[4], f64>
  %3 = relax.astype %2, dtype = "int64" : (!relax.tensor<[4], f64>) -> !relax.tensor<[4], i64>
  %4 = relax.astype %i, dtype = "uint64" : (!relax.tensor<[4], i32>) -> !relax.tensor<[4], ui64>
  %5 = relax.astype %4, dtype = "float64" : (!relax.tensor<[4], ui64>) -> !relax.tensor<[4], f64>
  %6 = relax.astype %i, dtype = "float64" : (!relax.tensor<[4], i32>) -> !relax.tensor<[4], f64>
  %7 = relax.astype %6, dtype = "int8" : (!relax.tensor<[4], f64>) -> !relax.tensor<[4], i8>
  return %1, %3, %5, %7 : !relax.tensor<[n, 6], f32>, !relax.tensor<[4], i64>, !relax.tensor<[4], f64>, !relax.tensor<[4], i8>
}

// CHECK-LABEL: @fields(
// CHECK-NEXT:    %[[F:.*]] = relax.tuple_get_item %t
// CHECK-NEXT:    return %y, %[[F]] :
func.func @fields(%x: !relax.tensor<[n, 6], f32>, %y: !relax.tensor<[n, 6], f32>, %t: !relax.tuple<!relax.tensor<[n, 6], f32>>) -> (!relax.tensor<[n, 6], f32>, !relax.tensor<[n, 6], f32>) {
  %0 = relax.tuple %x, %y : (!relax.tensor<[n, 6], f32>, !relax.tensor<[n, 6], f32>) -> !relax.tuple<!relax.tensor<[n, 6], f32>, !relax.tensor<[n, 6], f32>>
  %1 = relax.tuple_get_item %0, index = 1 : (!relax.tuple<!relax.tensor<[n, 6], f32>, !relax.tensor<[n, 6], f32>>) -> !relax.tensor<[n, 6], f32>
  %2 = relax.tuple_get_item %t, index = 0 : (!relax.tuple<!relax.tensor<[n, 6], f32>>) -> !relax.tensor<[n, 6], f32>
  return %1, %2 : !relax.tensor<[n, 6], f32>, !relax.tensor<[n, 6], f32>
}
