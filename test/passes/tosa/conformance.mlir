// RUN: edgeir-opt %s --split-input-file -p tosa-check-conformance --verify-diagnostics

func.func @types(%a: tensor<2xi8>) {
  // expected-error @below {{has types that TOSA 1.0 lacks (input1: i8, input2: i8, output: i8); it has f32, f16, bf16, i32}}
  %0 = tosa.add %a, %a
  return
}

// -----

func.func @dynamic(%a: tensor<?xf32>) {
  // expected-error @below {{needs static shapes in TOSA 1.0}}
  %0 = tosa.abs %a
  return
}

// -----

func.func @other_dialect(%a: tensor<2xf32>) {
  // expected-error @below {{is no part of TOSA}}
  %0 = tfl.abs %a
  return
}

// -----

func.func @computed_zero_point(%a: tensor<2xi8>, %z: tensor<1xi8>) {
  // expected-error @below {{needs a constant 'input1_zp' of rank 1 in TOSA 1.0}}
  %0 = tosa.negate %a, %z, %z
  return
}

// -----

func.func @narrow_shift(%a: tensor<2xi8>) {
  %s = tosa.const {values = dense<1> : tensor<1xi8>}
  // expected-error @below {{needs 'shift' to be 0 for narrow integers}}
  %0 = tosa.mul %a, %a, %s
  return
}

// -----

func.func @table(%a: tensor<2xi8>) {
  %t = tosa.const {values = dense<1> : tensor<255xi8>}
  // expected-error @below {{needs 'table' of length 256}}
  %0 = tosa.table %a, %t
  return
}

// -----

func.func @accumulator(%x: tensor<1x2x2x1xf32>) {
  %z = tosa.const {values = dense<0.0> : tensor<1xf32>}
  // expected-error @below {{needs an 'acc_type' of f32}}
  %0 = tosa.avg_pool2d %x, %z, %z {acc_type = f16, kernel = [2, 2]}
  return
}

// -----

func.func @border(%x: tensor<1x2x2x1xf32>) {
  %s = tosa.const_shape {values = dense<[1, 1, 1, 1]> : tensor<4xindex>}
  %o = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>}
  // expected-error @below {{a 'border' in [-16, 1)}}
  %0 = tosa.resize %x, %s, %o, %o {mode = "BILINEAR"}
  return
}

// -----

func.func @double_round(%x: tensor<2xi8>) {
  %m = tosa.const {values = dense<1> : tensor<1xi16>}
  %s = tosa.const {values = dense<20> : tensor<1xi8>}
  // expected-error @below {{needs 'scale32' for its 'rounding_mode'}}
  %0 = tosa.rescale %x, %m, %s, %s, %s {scale32 = false, per_channel = false, rounding_mode = "DOUBLE_ROUND"}
  return
}

// -----

func.func @unsigned(%x: tensor<2xi8>) {
  %m = tosa.const {values = dense<1> : tensor<1xi32>}
  %s = tosa.const {values = dense<20> : tensor<1xi8>}
  // expected-error @below {{can have one of 'input_unsigned' and 'output_unsigned'}}
  %0 = tosa.rescale %x, %m, %s, %s, %s {scale32 = true, per_channel = false, input_unsigned = true, output_unsigned = true}
  return
}
