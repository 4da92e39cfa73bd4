// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{a tensor's dims cannot be negative}}
func.func private @f(!relax.tensor<[n, -1]>)

// -----

// expected-error @+1 {{expected a dim, such as '2 * n + 1'}}
func.func private @f(!relax.tensor<[n, ?]>)

// -----

// expected-error @+1 {{expected a shape, such as '[n, 3]', 'rank 2' or '*'}}
func.func private @f(!relax.tensor<2x3xf32>)

// -----

// expected-error @+1 {{a rank must lie in [0, 64]}}
func.func private @f(!relax.tensor<rank -1>)

// -----

// expected-error @+1 {{the dim divides by zero}}
func.func private @f(!relax.tensor<[n floordiv 0]>)

// -----

// expected-error @+1 {{'mod' cannot be the name of a symbol}}
func.func private @f(!relax.tensor<[mod]>)

// -----

// expected-error @+1 {{a dim has more than 1024 terms}}
func.func private @f(!relax.shape<[(a0 + 1) * (a1 + 1) * (a2 + 1) * (a3 + 1) * (a4 + 1) * (a5 + 1) * (a6 + 1) * (a7 + 1) * (a8 + 1) * (a9 + 1) * (a10 + 1)]>)

// -----

// expected-error @+1 {{relax has no dtype i7}}
func.func private @f(!relax.tensor<*, i7>)

// -----

// expected-error @+1 {{expected a device, such as "cuda:0"}}
func.func private @f(!relax.tensor<*, f32, f32>)

// -----

// expected-error @+1 {{"cuda:x" is not a device}}
func.func private @f(!relax.tensor<*, "cuda:x">)

// -----

// expected-error @+1 {{needs fields with relax types, but has f32}}
func.func private @f(!relax.tuple<f32>)

// -----

func.func @f(%x: !relax.tensor<[n, 3], f32>) {
  // expected-error @+1 {{'relax.shape' has no property 'value'; did you mean 'values'?}}
  %0 = relax.shape value = [1] : () -> !relax.object
  return
}

// -----

func.func @f(%x: !relax.tensor<[n, 3], f32>) {
  // expected-error @+1 {{the property 'values' is given twice}}
  %0 = relax.shape values = [1], values = [1] : () -> !relax.object
  return
}

// -----

func.func @f(%x: !relax.tensor<[n, 3], f32>) {
  // expected-error @+1 {{'relax.shape' op needs 'values' to be a list of dims}}
  %0 = relax.shape values = [1.5] : () -> !relax.object
  return
}

// -----

func.func @f(%x: !relax.tensor<[n, 3], f32>) {
  // expected-error @+1 {{expected an operand or a property}}
  %0 = relax.shape values = [1], : () -> !relax.object
  return
}

// -----

func.func @f(%x: !relax.tensor<[n, 3], f32>) {
  // expected-error @+1 {{needs the property 'values'}}
  %0 = relax.shape : () -> !relax.object
  return
}

// -----

func.func @f(%x: !relax.tensor<[n, 3], f32>) {
  // expected-error @+1 {{property 'values' must be a list of dims}}
  %0 = "relax.shape"() <{values = [1]}> : () -> !relax.object
  return
}

// -----

func.func @f(%x: !relax.tensor<[n, 3], f32>) {
  // expected-error @+1 {{result must be !relax.shape<[n]>, but is !relax.shape<[n + 1]>}}
  %0 = relax.shape values = [n] : () -> !relax.shape<[n + 1]>
  return
}

// -----

func.func @f(%x: !relax.shape<*>) {
  // expected-error @+1 {{needs 'x' to be a tensor, but it is !relax.shape<*>}}
  %0 = relax.shape_of %x : (!relax.shape<*>) -> !relax.object
  return
}

// -----

func.func @f(%x: !relax.tensor<[n, 3], f32>) {
  // expected-error @+1 {{result must be !relax.tuple<!relax.tensor<[n, 3], f32>>, but is}}
  %0 = relax.tuple %x : (!relax.tensor<[n, 3], f32>) -> !relax.tuple<!relax.tensor<*, "cuda">>
  return
}

// -----

func.func @f(%x: !relax.tuple<>) {
  // expected-error @+1 {{has index 0, outside [0, 0)}}
  %0 = relax.tuple_get_item %x, index = 0 : (!relax.tuple<>) -> !relax.object
  return
}

// -----

func.func @f(%x: !relax.tensor<[n, 3], f32>) {
  // expected-error @+1 {{can never succeed: !relax.tensor<[n, 3], f32> is not !relax.tensor<[n, 4]>}}
  %0 = relax.match_cast %x : (!relax.tensor<[n, 3], f32>) -> !relax.tensor<[n, 4]>
  return
}

// -----

func.func @f(%x: !relax.tensor<*, "llvm">) {
  // expected-error @+1 {{can never succeed}}
  %0 = relax.match_cast %x : (!relax.tensor<*, "llvm">) -> !relax.tensor<*, "cuda">
  return
}

// -----

func.func @f(%x: !relax.tensor<[n, 3], f32>) {
  // expected-error @+1 {{expected a constant such as}}
  %0 = relax.constant 1.0
  return
}

// -----

func.func @f(%x: !relax.tensor<[n, 3], f32>) {
  // expected-error @+1 {{result must be !relax.tensor<[2], f32>, but is}}
  %0 = relax.constant dense<1.0> : tensor<2xf32> -> !relax.tensor<[n], f32>
  return
}

// -----

func.func @f(%x: !relax.tensor<[n, 3], f32>) {
  // expected-error @+1 {{calls @g, which is no function}}
  %0 = relax.call callee = "g" : () -> !relax.object
  return
}

// -----

func.func @f(%x: !relax.tensor<[n, 3], f32>) {
  // expected-error @+1 {{has 0 arguments, but needs 1}}
  %0 = relax.call callee = "f" : () -> !relax.object
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{needs a callee with relax types}}
  %0 = relax.call callee = "f" : () -> !relax.object
  return
}

// -----

func.func private @square(!relax.tensor<[m, m]>)
func.func @f(%x: !relax.tensor<[n, n + 1]>) {
  // expected-error @+1 {{needs argument #0 to be !relax.tensor<[n, n]>, but it is !relax.tensor<[n, n + 1]>}}
  %0 = relax.call %x, callee = "square" : (!relax.tensor<[n, n + 1]>) -> !relax.object
  return
}
