// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

func.func @ranks(%a: tensor<2x3xf32>, %b: tensor<3xf32>) {
  // expected-error @below {{needs all operands of rank 2, but has ranks [2, 1]}}
  %0 = tosa.add %a, %b
  return
}

// -----

func.func @broadcast(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  // expected-error @below {{cannot broadcast [2] with [3]}}
  %0 = tosa.sub %a, %b
  return
}

// -----

func.func @elements(%a: tensor<2xf32>, %b: tensor<2xi32>) {
  // expected-error @below {{needs 'input1' and 'input2' to have one element type, but they have f32 and i32}}
  %0 = tosa.maximum %a, %b
  return
}

// -----

func.func @comparison(%a: tensor<2xf32>) {
  // expected-error @below {{must have elements of type i1}}
  %0 = tosa.equal %a, %a -> tensor<2xf32>
  return
}

// -----

func.func @float_shift(%a: tensor<2xf32>) {
  %s = tosa.const {values = dense<1> : tensor<1xi8>}
  // expected-error @below {{needs 'shift' to be 0 for f32, but it is 1}}
  %0 = tosa.mul %a, %a, %s
  return
}

// -----

func.func @window(%x: tensor<1x5x5x2xf32>, %w: tensor<4x3x3x2xf32>, %b: tensor<4xf32>, %z: tensor<1xf32>) {
  // expected-error @below {{along axis 1 windows of 3 at a stride of 3 do not fit a padded size of 5}}
  %0 = tosa.conv2d %x, %w, %b, %z, %z {acc_type = f32, stride = [3, 1]}
  return
}

// -----

func.func @stride(%x: tensor<1x5x5x2xf32>, %w: tensor<4x3x3x2xf32>, %b: tensor<4xf32>, %z: tensor<1xf32>) {
  // expected-error @below {{must be an array of 2 i64, each at least 1}}
  %0 = tosa.conv2d %x, %w, %b, %z, %z {acc_type = f32, stride = array<i64: 0, 1>}
  return
}

// -----

func.func @channels(%x: tensor<1x5x5x2xf32>, %w: tensor<4x3x3x1xf32>, %b: tensor<4xf32>, %z: tensor<1xf32>) {
  // expected-error @below {{needs the channels of 'input' and 'weight' to be equal, but they are 2 and 1}}
  %0 = tosa.conv2d %x, %w, %b, %z, %z {acc_type = f32}
  return
}

// -----

func.func @bias(%x: tensor<1x5x5x2xf32>, %w: tensor<4x3x3x2xf32>, %b: tensor<3xf32>, %z: tensor<1xf32>) {
  // expected-error @below {{needs the channels of 'bias' and the result to be equal, but they are 3 and 4}}
  %0 = tosa.conv2d %x, %w, %b, %z, %z {acc_type = f32}
  return
}

// -----

func.func @zero_point_type(%x: tensor<1x5x5x2xf32>, %w: tensor<4x3x3x2xf32>, %b: tensor<4xf32>, %z: tensor<1xi8>) {
  // expected-error @below {{needs 'input_zp' and 'input' to have one element type}}
  %0 = tosa.conv2d %x, %w, %b, %z, %z {acc_type = f32}
  return
}

// -----

func.func @crop(%x: tensor<1x5x5x2xf32>, %w: tensor<4x3x3x2xf32>, %b: tensor<4xf32>, %z: tensor<1xf32>) {
  // expected-error @below {{needs 'out_pad' to crop less than its kernel of 3}}
  %0 = tosa.transpose_conv2d %x, %w, %b, %z, %z {acc_type = f32, out_pad = [-3, 0, 0, 0]}
  return
}

// -----

func.func @pool_padding(%x: tensor<1x4x4x1xi8>) {
  // expected-error @below {{needs 'pad' [2, 0, 0, 0] to be less than 'kernel' [2, 2]}}
  %0 = tosa.max_pool2d %x {kernel = [2, 2], pad = [2, 0, 0, 0]}
  return
}

// -----

func.func @zero_point(%x: tensor<2xi16>) {
  %z = tosa.const {values = dense<3> : tensor<1xi16>}
  // expected-error @below {{needs 'input1_zp' to be 0 for i16, but it is 3}}
  %0 = tosa.negate %x, %z, %z
  return
}

// -----

func.func @matmul(%a: tensor<1x2x3xf32>, %z: tensor<1xf32>) {
  // expected-error @below {{the columns of 'a' and the rows of 'b' to be equal, but they are 3 and 2}}
  %0 = tosa.matmul %a, %a, %z, %z
  return
}

// -----

func.func @fft(%x: tensor<1x4x6xf32>) {
  // expected-error @below {{needs powers of two, but has the sizes [4, 6]}}
  %0:2 = tosa.rfft2d %x
  return
}

// -----

func.func @bounds(%x: tensor<2xi8>) {
  // expected-error @below {{needs 'min_val' <= 'max_val', but they are 3 and 2}}
  %0 = tosa.clamp %x {min_val = 3, max_val = 2}
  return
}

// -----

func.func @bound_type(%x: tensor<2xi8>) {
  // expected-error @below {{needs 'min_val' of type i8, but it has type i32}}
  %0 = tosa.clamp %x {min_val = 0 : i32, max_val = 2}
  return
}

// -----

func.func @axis(%x: tensor<2xf32>) {
  // expected-error @below {{has axis -1, outside [0, 1)}}
  %0 = tosa.reduce_sum %x {axis = -1}
  return
}

// -----

func.func @concat(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>) {
  // expected-error @below {{to have one shape, but they have [?, 3] and [?, 4]}}
  %0 = tosa.concat %a, %b {axis = 0}
  return
}

// -----

func.func @reshape(%x: tensor<6xf32>) {
  %s = tosa.const_shape {values = dense<[4, -1]> : tensor<2xindex>}
  // expected-error @below {{cannot reshape [6] to [4, -1]}}
  %0 = tosa.reshape %x, %s
  return
}

// -----

func.func @shape_argument(%x: tensor<6xf32>, %s: !tosa.shape<1>) {
  // expected-error @below {{needs 'shape' to be a constant}}
  %0 = tosa.reshape %x, %s
  return
}

// -----

func.func @slice(%x: tensor<6xf32>) {
  %s = tosa.const_shape {values = dense<[4]> : tensor<1xindex>}
  // expected-error @below {{has a 'size' of 4, outside [1, 2]}}
  %0 = tosa.slice %x, %s, %s
  return
}

// -----

func.func @pad(%x: tensor<6xf32>, %z: tensor<1xf32>) {
  %s = tosa.const_shape {values = dense<[4]> : tensor<1xindex>}
  // expected-error @below {{needs 'padding' of length 2, but it has 1 entries}}
  %0 = tosa.pad %x, %s, %z
  return
}

// -----

func.func @tile(%x: tensor<6xf32>) {
  %s = tosa.const_shape {values = dense<[0]> : tensor<1xindex>}
  // expected-error @below {{needs positive 'multiples', but has [0]}}
  %0 = tosa.tile %x, %s
  return
}

// -----

func.func @transpose(%x: tensor<2x3xf32>) {
  // expected-error @below {{needs 'perms' to order 2 axes, but it is [1, 1]}}
  %0 = tosa.transpose %x {perms = [1, 1]}
  return
}

// -----

func.func @scatter(%v: tensor<1x2x1xf32>, %i: tensor<1x3xi32>, %x: tensor<1x3x1xf32>) {
  // expected-error @below {{cannot write 3 different rows of 2}}
  %0 = tosa.scatter %v, %i, %x
  return
}

// -----

func.func @resize(%x: tensor<1x2x2x1xf32>) {
  %s = tosa.const_shape {values = dense<[3, 2, 1, 1]> : tensor<4xindex>}
  %o = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>}
  // expected-error @below {{to be a multiple of 2, but it is 3}}
  %0 = tosa.resize %x, %s, %o, %o {mode = "BILINEAR"}
  return
}

// -----

func.func @per_channel(%x: tensor<2x3xi32>, %m: tensor<1xi32>, %s: tensor<1xi8>, %z: tensor<1xi32>) {
  // expected-error @below {{needs 'multiplier' of length 3, but it has 1}}
  %0 = tosa.rescale %x, %m, %s, %z, %s {scale32 = true, per_channel = true}
  return
}

// -----

func.func @scale32(%x: tensor<2x3xi32>, %m: tensor<1xi32>, %s: tensor<1xi8>, %z: tensor<1xi32>) {
  // expected-error @below {{needs a 'multiplier' of i16, as 'scale32' says}}
  %0 = tosa.rescale %x, %m, %s, %z, %s {scale32 = false, per_channel = false}
  return
}

// -----

func.func @enum(%x: tensor<2xf32>) {
  // expected-error @below {{expected one of PROPAGATE, IGNORE}}
  %0 = tosa.maximum %x, %x {nan_mode = SKIP} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @clause(%x: tensor<2xf32>) {
  // expected-error @below {{there is no property 'axes'}}
  %0 = tosa.reverse %x axes(0) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @undeclared() {
  // expected-error @below {{which no 'tosa.variable' declares}}
  %0 = tosa.variable_read @v : tensor<2xf32>
  return
}

// -----

func.func @condition(%c: tensor<2xi1>) {
  // expected-error @below {{needs a condition of one i1}}
  tosa.cond_if %c : tensor<2xi1> {} else {}
  return
}

// -----

func.func @branch(%c: tensor<i1>) {
  // expected-error @below {{needs its results and what a region yields to agree, but they are (tensor<i1>) and ()}}
  %0 = tosa.cond_if %c : tensor<i1> -> tensor<i1> { tosa.yield %c : tensor<i1> } else {}
  return
}

// -----

func.func @loop(%c: tensor<i1>) {
  // expected-error @below {{needs its inputs and what it yields to agree}}
  %0 = tosa.while_loop (%a = %c) : (tensor<i1>) -> tensor<i1> { tosa.yield %a : tensor<i1> } do {}
  return
}
