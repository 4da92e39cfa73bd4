// RUN: edgeir-opt %s -p tfl-to-tosa --verify-numerics | filecheck %s

// CHECK-LABEL: func.func @expand_dims(
// CHECK:         tosa.reshape
func.func @expand_dims(%x: tensor<2x3xui8>) -> tensor<1x2x3xui8> {
  %c0 = arith.constant dense<0> : tensor<i32>
  %0 = "tfl.expand_dims"(%x, %c0) : (tensor<2x3xui8>, tensor<i32>) -> tensor<1x2x3xui8>
  return %0 : tensor<1x2x3xui8>
}

// CHECK-LABEL: func.func @bitcast(
// CHECK:         tosa.identity
func.func @bitcast(%x: tensor<2x3xi32>) -> tensor<2x3xui32> {
  %0 = "tfl.bitcast"(%x) : (tensor<2x3xi32>) -> tensor<2x3xui32>
  return %0 : tensor<2x3xui32>
}

// CHECK-LABEL: func.func @transpose(
// CHECK:         tosa.transpose
func.func @transpose(%x: tensor<2x3xi1>) -> tensor<3x2xi1> {
  %c0 = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %c0) : (tensor<2x3xi1>, tensor<2xi32>) -> tensor<3x2xi1>
  return %0 : tensor<3x2xi1>
}

// CHECK-LABEL: func.func @reverse(
// CHECK:         tosa.reverse
func.func @reverse(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<[1]> : tensor<1xi32>
  %0 = "tfl.reverse_v2"(%x, %c0) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// TOSA has no empty tensor, and none is needed.
// CHECK-LABEL: func.func @empty_piece(
// CHECK:         tosa.concat
func.func @empty_piece(%x: tensor<2x3xf32>) -> tensor<4x3xf32> {
  %c0 = arith.constant dense<> : tensor<0x3xf32>
  %0 = "tfl.concatenation"(%x, %c0, %x) <{axis = 0 : i32}> : (tensor<2x3xf32>, tensor<0x3xf32>, tensor<2x3xf32>) -> tensor<4x3xf32>
  return %0 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @pad(
// CHECK:         tosa.pad
func.func @pad(%x: tensor<2x!quant.uniform<u8:f32,0.5:200>>) -> tensor<5x!quant.uniform<u8:f32,0.5:200>> {
  %c0 = arith.constant dense<[[1, 2]]> : tensor<1x2xi32>
  %0 = "tfl.pad"(%x, %c0) : (tensor<2x!quant.uniform<u8:f32,0.5:200>>, tensor<1x2xi32>) -> tensor<5x!quant.uniform<u8:f32,0.5:200>>
  return %0 : tensor<5x!quant.uniform<u8:f32,0.5:200>>
}

// TOSA pads only with a constant.
// CHECK-LABEL: func.func @computed_fill(
// CHECK:         tosa.tile
// CHECK:         tosa.pad
// CHECK:         tosa.pad
// CHECK:         tosa.reshape
// CHECK:         tosa.select
func.func @computed_fill(%x: tensor<2xf32>, %y: tensor<f32>) -> tensor<5xf32> {
  %c0 = arith.constant dense<[[1, 2]]> : tensor<1x2xi32>
  %0 = "tfl.padv2"(%x, %c0, %y) : (tensor<2xf32>, tensor<1x2xi32>, tensor<f32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

// CHECK-LABEL: func.func @tile(
// CHECK:         tosa.tile
func.func @tile(%x: tensor<2x3xf32>) -> tensor<4x3xf32> {
  %c0 = arith.constant dense<[2, 1]> : tensor<2xi32>
  %0 = "tfl.tile"(%x, %c0) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  return %0 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @broadcast(
// CHECK:         tosa.reshape
// CHECK:         tosa.tile
func.func @broadcast(%x: tensor<3xf32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tfl.broadcast_to"(%x, %c0) : (tensor<3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @space_to_depth(
// CHECK:         tosa.reshape
// CHECK:         tosa.transpose
// CHECK:         tosa.reshape
func.func @space_to_depth(%x: tensor<1x4x4x1xf32>) -> tensor<1x2x2x4xf32> {
  %0 = "tfl.space_to_depth"(%x) <{block_size = 2 : i32}> : (tensor<1x4x4x1xf32>) -> tensor<1x2x2x4xf32>
  return %0 : tensor<1x2x2x4xf32>
}

// CHECK-LABEL: func.func @space_to_batch(
// CHECK:         tosa.pad
// CHECK:         tosa.reshape
// CHECK:         tosa.transpose
// CHECK:         tosa.reshape
func.func @space_to_batch(%x: tensor<1x3x1xf32>) -> tensor<2x2x1xf32> {
  %c0 = arith.constant dense<[2]> : tensor<1xi32>
  %c1 = arith.constant dense<[[0, 1]]> : tensor<1x2xi32>
  %0 = "tfl.space_to_batch_nd"(%x, %c0, %c1) : (tensor<1x3x1xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<2x2x1xf32>
  return %0 : tensor<2x2x1xf32>
}

// CHECK-LABEL: func.func @batch_to_space(
// CHECK:         tosa.reshape
// CHECK:         tosa.transpose
// CHECK:         tosa.reshape
// CHECK:         tosa.slice
func.func @batch_to_space(%x: tensor<2x2x1xf32>) -> tensor<1x3x1xf32> {
  %c0 = arith.constant dense<[2]> : tensor<1xi32>
  %c1 = arith.constant dense<[[1, 0]]> : tensor<1x2xi32>
  %0 = "tfl.batch_to_space_nd"(%x, %c0, %c1) : (tensor<2x2x1xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<1x3x1xf32>
  return %0 : tensor<1x3x1xf32>
}

// CHECK-LABEL: func.func @pack(
// CHECK:         tosa.reshape
// CHECK:         tosa.reshape
// CHECK:         tosa.concat
func.func @pack(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> tensor<2x2x3xf32> {
  %0 = "tfl.pack"(%x, %y) <{axis = 1 : i32, values_count = 2 : i32}> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2x3xf32>
  return %0 : tensor<2x2x3xf32>
}

// CHECK-LABEL: func.func @unpack(
// CHECK:         tosa.slice
// CHECK:         tosa.slice
// CHECK:         tosa.reshape
// CHECK:         tosa.reshape
func.func @unpack(%x: tensor<2x3xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %0:2 = "tfl.unpack"(%x) <{axis = 0 : i32, num = 2 : i32}> : (tensor<2x3xf32>) -> (tensor<3xf32>, tensor<3xf32>)
  return %0#0, %0#1 : tensor<3xf32>, tensor<3xf32>
}

// CHECK-LABEL: func.func @mirror_pad(
// CHECK:         tosa.slice
// CHECK:         tosa.reverse
// CHECK:         tosa.slice
// CHECK:         tosa.concat
func.func @mirror_pad(%x: tensor<4xf32>) -> tensor<7xf32> {
  %c0 = arith.constant dense<[[2, 1]]> : tensor<1x2xi32>
  %0 = "tfl.mirror_pad"(%x, %c0) <{mode = #tfl<mirror_pad_attr REFLECT>}> : (tensor<4xf32>, tensor<1x2xi32>) -> tensor<7xf32>
  return %0 : tensor<7xf32>
}

// CHECK-LABEL: func.func @backwards_in_steps(
// CHECK:         tosa.slice
// CHECK:         tosa.reshape
// CHECK:         tosa.pad
// CHECK:         tosa.reshape
// CHECK:         tosa.slice
// CHECK:         tosa.reshape
// CHECK:         tosa.reverse
func.func @backwards_in_steps(%x: tensor<7xf32>) -> tensor<3xf32> {
  %c0 = arith.constant dense<[6]> : tensor<1xi32>
  %c1 = arith.constant dense<[0]> : tensor<1xi32>
  %c2 = arith.constant dense<[-2]> : tensor<1xi32>
  %0 = "tfl.strided_slice"(%x, %c0, %c1, %c2) : (tensor<7xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// A valid index fits in 32 bits. TOSA gathers no booleans.
// CHECK-LABEL: func.func @wide_indices(
// CHECK:         tosa.cast
// CHECK:         tosa.reshape
// CHECK:         tosa.reshape
// CHECK:         tosa.tile
// CHECK:         tosa.reshape
// CHECK:         tosa.gather
// CHECK:         tosa.cast
// CHECK:         tosa.reshape
func.func @wide_indices(%x: tensor<2x3xi1>, %y: tensor<4xi64>) -> tensor<2x4xi1> {
  %0 = "tfl.gather"(%x, %y) <{axis = 1 : i32}> : (tensor<2x3xi1>, tensor<4xi64>) -> tensor<2x4xi1>
  return %0 : tensor<2x4xi1>
}

// CHECK-LABEL: func.func @gather_nd(
// CHECK:         tosa.mul
// CHECK:         tosa.reduce_sum
// CHECK:         tosa.reshape
// CHECK:         tosa.reshape
// CHECK:         tosa.gather
// CHECK:         tosa.reshape
func.func @gather_nd(%x: tensor<2x3xf32>, %y: tensor<4x2xi32>) -> tensor<4xf32> {
  %0 = "tfl.gather_nd"(%x, %y) : (tensor<2x3xf32>, tensor<4x2xi32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @embedding_lookup(
// CHECK:         tosa.reshape
// CHECK:         tosa.reshape
// CHECK:         tosa.gather
// CHECK:         tosa.reshape
func.func @embedding_lookup(%x: tensor<4xi32>, %y: tensor<2x3xf32>) -> tensor<4x3xf32> {
  %0 = "tfl.embedding_lookup"(%x, %y) : (tensor<4xi32>, tensor<2x3xf32>) -> tensor<4x3xf32>
  return %0 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @one_hot(
// CHECK:         tosa.reshape
// CHECK:         tosa.equal
// CHECK:         tosa.select
func.func @one_hot(%x: tensor<2xi32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<3> : tensor<i32>
  %c1 = arith.constant dense<1.0> : tensor<f32>
  %c2 = arith.constant dense<0.0> : tensor<f32>
  %0 = "tfl.one_hot"(%x, %c0, %c1, %c2) <{axis = -1 : i32}> : (tensor<2xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @update_in_place(
// CHECK:         tosa.slice
// CHECK:         tosa.slice
// CHECK:         tosa.concat
func.func @update_in_place(%x: tensor<2x3xf32>, %y: tensor<2x1xf32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<[0, 1]> : tensor<2xi32>
  %0 = "tfl.dynamic_update_slice"(%x, %y, %c0) : (tensor<2x3xf32>, tensor<2x1xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @update_anywhere(
// CHECK:         tosa.tile
// CHECK:         tosa.gather
// CHECK:         tosa.select
func.func @update_anywhere(%x: tensor<2x3xf32>, %y: tensor<2x1xf32>, %z: tensor<2xi32>) -> tensor<2x3xf32> {
  %0 = "tfl.dynamic_update_slice"(%x, %y, %z) : (tensor<2x3xf32>, tensor<2x1xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @range(
// CHECK-NOT:     tfl.
func.func @range() -> tensor<20xi32> {
  %c0 = arith.constant dense<0> : tensor<i32>
  %c1 = arith.constant dense<40> : tensor<i32>
  %c2 = arith.constant dense<2> : tensor<i32>
  %0 = "tfl.range"(%c0, %c1, %c2) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<20xi32>
  return %0 : tensor<20xi32>
}

// A result is never another result or an input, which TOSA's file format cannot express.
// CHECK-LABEL: func.func @constant_results(
// CHECK:         "tosa.const"() <{values = dense<[1, -56]> : tensor<2xi8>}>
// CHECK-NEXT:    tosa.identity
// CHECK-NEXT:    tosa.identity %x
func.func @constant_results(%x: tensor<2xf32>) -> (tensor<2xui8>, tensor<2xui8>, tensor<2xf32>) {
  %0 = arith.constant dense<[1, 200]> : tensor<2xui8>
  return %0, %0, %x : tensor<2xui8>, tensor<2xui8>, tensor<2xf32>
}
