// RUN: edgeir-opt %s -p relax-decompose-ops --verify-numerics | filecheck %s

// At inference the tuple goes, and the factor is one vector.
// CHECK-LABEL: @batch_norm(
// CHECK-NEXT:    relax.subtract
// CHECK-NEXT:    relax.constant
// CHECK-NEXT:    relax.add
// CHECK-NEXT:    relax.rsqrt
// CHECK-NEXT:    relax.multiply
// CHECK-NEXT:    relax.multiply
// CHECK-NEXT:    relax.add
// CHECK-NEXT:    return
func.func @batch_norm(%x: !relax.tensor<[n, 6], f32, "cuda:0">, %p: !relax.tensor<[6], f32>) -> !relax.tensor<[n, 6], f32, "cuda:0"> {
  %0 = relax.nn.batch_norm %x, %p, %p, %p, %p, axis = 1, training = false : (!relax.tensor<[n, 6], f32, "cuda:0">, !relax.tensor<[6], f32>, !relax.tensor<[6], f32>, !relax.tensor<[6], f32>, !relax.tensor<[6], f32>) -> !relax.tuple<!relax.tensor<[n, 6], f32, "cuda:0">, !relax.tensor<[6], f32>, !relax.tensor<[6], f32>>
  %1 = relax.tuple_get_item %0, index = 0 : (!relax.tuple<!relax.tensor<[n, 6], f32, "cuda:0">, !relax.tensor<[6], f32>, !relax.tensor<[6], f32>>) -> !relax.tensor<[n, 6], f32, "cuda:0">
  return %1 : !relax.tensor<[n, 6], f32, "cuda:0">
}

// CHECK-LABEL: @layer_norm(
// CHECK-NEXT:    relax.mean
// CHECK-NEXT:    relax.subtract
// CHECK-NEXT:    relax.square
// CHECK-NEXT:    relax.mean
// CHECK-NEXT:    relax.constant
// CHECK-NEXT:    relax.add
// CHECK-NEXT:    relax.rsqrt
// CHECK-NEXT:    relax.multiply
// CHECK-NEXT:    relax.multiply
// CHECK-NEXT:    relax.add
// CHECK-NEXT:    return
func.func @layer_norm(%x: !relax.tensor<[n, 6], f32, "cuda:0">, %p: !relax.tensor<[6], f32>) -> !relax.tensor<[n, 6], f32, "cuda:0"> {
  %0 = relax.nn.layer_norm %x, %p, %p, axes = [-1] : (!relax.tensor<[n, 6], f32, "cuda:0">, !relax.tensor<[6], f32>, !relax.tensor<[6], f32>) -> !relax.tensor<[n, 6], f32, "cuda:0">
  return %0 : !relax.tensor<[n, 6], f32, "cuda:0">
}

// Half precision is computed in float32.
// CHECK-LABEL: @rms_norm(
// CHECK-NEXT:    relax.astype
// CHECK-NEXT:    relax.square
// CHECK-NEXT:    relax.mean
// CHECK-NEXT:    relax.constant
// CHECK-NEXT:    relax.add
// CHECK-NEXT:    relax.rsqrt
// CHECK-NEXT:    relax.multiply
// CHECK-NEXT:    relax.astype
// CHECK-NEXT:    relax.multiply
// CHECK-NEXT:    relax.astype
// CHECK-NEXT:    return
func.func @rms_norm(%x: !relax.tensor<[n, 6], f16>, %p: !relax.tensor<[6], f16>) -> !relax.tensor<[n, 6], f16> {
  %0 = relax.nn.rms_norm %x, %p : (!relax.tensor<[n, 6], f16>, !relax.tensor<[6], f16>) -> !relax.tensor<[n, 6], f16>
  return %0 : !relax.tensor<[n, 6], f16>
}

// CHECK-LABEL: @attention(
// CHECK-NEXT:    relax.permute_dims
// CHECK-NEXT:    relax.repeat
// CHECK-NEXT:    relax.permute_dims
// CHECK-NEXT:    relax.matmul
// CHECK-NEXT:    relax.constant
// CHECK-NEXT:    relax.rsqrt
// CHECK-NEXT:    relax.multiply
// CHECK-NEXT:    relax.nn.softmax
// CHECK-NEXT:    relax.repeat
// CHECK-NEXT:    relax.permute_dims
// CHECK-NEXT:    relax.matmul
// CHECK-NEXT:    relax.permute_dims
// CHECK-NEXT:    return
func.func @attention(%q: !relax.tensor<[n, 3, 2, 4], f32>, %k: !relax.tensor<[n, 5, 1, 4], f32>) -> !relax.tensor<[n, 3, 2, 4], f32> {
  %0 = relax.nn.attention %q, %k, %k : (!relax.tensor<[n, 3, 2, 4], f32>, !relax.tensor<[n, 5, 1, 4], f32>, !relax.tensor<[n, 5, 1, 4], f32>) -> !relax.tensor<[n, 3, 2, 4], f32>
  return %0 : !relax.tensor<[n, 3, 2, 4], f32>
}

// CHECK-LABEL: @cross_entropy(
// CHECK-NEXT:    relax.multiply
// CHECK-NEXT:    relax.sum
// CHECK-NEXT:    relax.negative
// CHECK-NEXT:    relax.shape
// CHECK-NEXT:    relax.constant
// CHECK-NEXT:    relax.full
// CHECK-NEXT:    relax.sum
// CHECK-NEXT:    relax.astype
// CHECK-NEXT:    relax.divide
// CHECK-NEXT:    return
func.func @cross_entropy(%x: !relax.tensor<[n, 6], f32>, %y: !relax.tensor<[n, 6], f32>) -> !relax.tensor<[], f32> {
  %0 = relax.nn.cross_entropy_with_logits %x, %y : (!relax.tensor<[n, 6], f32>, !relax.tensor<[n, 6], f32>) -> !relax.tensor<[], f32>
  return %0 : !relax.tensor<[], f32>
}

// CHECK-LABEL: @nll_loss(
// CHECK-NEXT:    relax.constant
// CHECK-NEXT:    relax.not_equal
// CHECK-NEXT:    relax.expand_dims
// CHECK-NEXT:    relax.constant
// CHECK-NEXT:    relax.astype
// CHECK-NEXT:    relax.equal
// CHECK-NEXT:    relax.constant
// CHECK-NEXT:    relax.where
// CHECK-NEXT:    relax.sum
// CHECK-NEXT:    relax.negative
// CHECK-NEXT:    relax.where
// CHECK-NEXT:    relax.sum
// CHECK-NEXT:    return
func.func @nll_loss(%x: !relax.tensor<[n, 6], f32>, %t: !relax.tensor<[n], i64>) -> !relax.tensor<[], f32> {
  %0 = relax.nn.nll_loss %x, %t, reduction = "sum" : (!relax.tensor<[n, 6], f32>, !relax.tensor<[n], i64>) -> !relax.tensor<[], f32>
  return %0 : !relax.tensor<[], f32>
}

// Arithmetic would clash on the devices, or put the result on one.
// CHECK-LABEL: @negative_other_device(
// CHECK-NEXT:    relax.nn.layer_norm
// CHECK-NEXT:    relax.nn.rms_norm
// CHECK-NEXT:    return
func.func @negative_other_device(%x: !relax.tensor<[n, 6], f32, "llvm:0">, %y: !relax.tensor<[n, 6], f32>, %p: !relax.tensor<[6], f32, "cuda:0">) -> (!relax.tensor<[n, 6], f32, "llvm:0">, !relax.tensor<[n, 6], f32>) {
  %0 = relax.nn.layer_norm %x, %p, %p, axes = [-1] : (!relax.tensor<[n, 6], f32, "llvm:0">, !relax.tensor<[6], f32, "cuda:0">, !relax.tensor<[6], f32, "cuda:0">) -> !relax.tensor<[n, 6], f32, "llvm:0">
  %1 = relax.nn.rms_norm %y, %p : (!relax.tensor<[n, 6], f32>, !relax.tensor<[6], f32, "cuda:0">) -> !relax.tensor<[n, 6], f32>
  return %0, %1 : !relax.tensor<[n, 6], f32, "llvm:0">, !relax.tensor<[n, 6], f32>
}

// Training would move them to the device of the data.
// CHECK-LABEL: @negative_unplaced_statistics(
// CHECK-NEXT:    relax.nn.batch_norm
// CHECK-NEXT:    return
func.func @negative_unplaced_statistics(%x: !relax.tensor<[n, 6], f32, "cuda:0">, %p: !relax.tensor<[6], f32>) -> !relax.tuple<!relax.tensor<[n, 6], f32, "cuda:0">, !relax.tensor<[6], f32>, !relax.tensor<[6], f32>> {
  %0 = relax.nn.batch_norm %x, %p, %p, %p, %p, axis = 1 : (!relax.tensor<[n, 6], f32, "cuda:0">, !relax.tensor<[6], f32>, !relax.tensor<[6], f32>, !relax.tensor<[6], f32>, !relax.tensor<[6], f32>) -> !relax.tuple<!relax.tensor<[n, 6], f32, "cuda:0">, !relax.tensor<[6], f32>, !relax.tensor<[6], f32>>
  return %0 : !relax.tuple<!relax.tensor<[n, 6], f32, "cuda:0">, !relax.tensor<[6], f32>, !relax.tensor<[6], f32>>
}

// CHECK-LABEL: @negative_unknown_dtype(
// CHECK-NEXT:    relax.nn.batch_norm
// CHECK-NEXT:    return
func.func @negative_unknown_dtype(%x: !relax.tensor<[n, 6]>, %p: !relax.tensor<[6]>) -> !relax.tuple<!relax.tensor<[n, 6]>, !relax.tensor<[6]>, !relax.tensor<[6]>> {
  %0 = relax.nn.batch_norm %x, %p, %p, %p, %p, axis = 1 : (!relax.tensor<[n, 6]>, !relax.tensor<[6]>, !relax.tensor<[6]>, !relax.tensor<[6]>, !relax.tensor<[6]>) -> !relax.tuple<!relax.tensor<[n, 6]>, !relax.tensor<[6]>, !relax.tensor<[6]>>
  return %0 : !relax.tuple<!relax.tensor<[n, 6]>, !relax.tensor<[6]>, !relax.tensor<[6]>>
}

// CHECK-LABEL: @negative_unknown_dims(
// CHECK-NEXT:    relax.nn.attention
// CHECK-NEXT:    relax.nn.cross_entropy_with_logits
// CHECK-NEXT:    relax.nn.nll_loss
// CHECK-NEXT:    return
func.func @negative_unknown_dims(%q: !relax.tensor<rank 4, f32>, %x: !relax.tensor<rank 2, f32>, %t: !relax.tensor<rank 1, i64>) -> (!relax.tensor<rank 4, f32>, !relax.tensor<[], f32>, !relax.tensor<[], f32>) {
  %0 = relax.nn.attention %q, %q, %q : (!relax.tensor<rank 4, f32>, !relax.tensor<rank 4, f32>, !relax.tensor<rank 4, f32>) -> !relax.tensor<rank 4, f32>
  %1 = relax.nn.cross_entropy_with_logits %x, %x : (!relax.tensor<rank 2, f32>, !relax.tensor<rank 2, f32>) -> !relax.tensor<[], f32>
  %2 = relax.nn.nll_loss %x, %t : (!relax.tensor<rank 2, f32>, !relax.tensor<rank 1, i64>) -> !relax.tensor<[], f32>
  return %0, %1, %2 : !relax.tensor<rank 4, f32>, !relax.tensor<[], f32>, !relax.tensor<[], f32>
}

// CHECK-LABEL: @negative_unknown_heads(
// CHECK-NEXT:    relax.nn.attention
// CHECK-NEXT:    return
func.func @negative_unknown_heads(%q: !relax.tensor<[1, 3, m, 4], f32>, %k: !relax.tensor<[1, 5, 1, 4], f32>) -> !relax.tensor<[1, 3, m, 4], f32> {
  %0 = relax.nn.attention %q, %k, %k : (!relax.tensor<[1, 3, m, 4], f32>, !relax.tensor<[1, 5, 1, 4], f32>, !relax.tensor<[1, 5, 1, 4], f32>) -> !relax.tensor<[1, 3, m, 4], f32>
  return %0 : !relax.tensor<[1, 3, m, 4], f32>
}
