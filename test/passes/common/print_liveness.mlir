// RUN: edgeir-opt %s --split-input-file -p print-liveness --verify-diagnostics

// The stored default size counts: 2 * 100 * 4 bytes.
func.func @default_size(%x: tensor<?xf32> {edgeir.tensor = {default_shape = [100]}}) -> tensor<?xf32> {
  // expected-remark @+1 {{peak of @default_size: 2 live tensors take 800 bytes}}
  %0 = "tfl.neg"(%x) {edgeir.tensor = {default_shape = [100]}} : (tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

// A call needs the 16 bytes that lie between its callee's argument and result.
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-remark @+1 {{peak of @main: 2 live tensors, and what the op needs inside, take 48 bytes}}
  %0 = func.call @callee(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
func.func private @callee(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.neg"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  // expected-remark @+1 {{peak of @callee: 3 live tensors take 48 bytes}}
  %1 = "tfl.maximum"(%x, %0) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// -----

// Two elements of four bits share a byte.
func.func @no_ops(%x: tensor<8xi4>) -> tensor<8xi4> {
  // expected-remark @+1 {{peak of @no_ops: 1 live tensors take 4 bytes}}
  return %x : tensor<8xi4>
}
func.func private @no_remark_on_a_declaration(tensor<8xf32>)
