// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

!x = tensor<2xf32>
!i = tensor<2xi32>
!c = tensor<i1>

func.func private @identity(!x) -> !x
func.func private @integers(!i) -> !i

func.func @loop_results(%x: !x, %c: !c) {
  // expected-error @+1 {{needs as many inputs as results, but there are 1 and 2}}
  %0:2 = "tfl.while"(%x) ({
  ^bb0(%a: !x):
    "tfl.yield"(%c) : (!c) -> ()
  }, {
  ^bb0(%a: !x):
    "tfl.yield"(%x) : (!x) -> ()
  }) : (!x) -> (!x, !x)
  return
}

func.func @loop_elements(%x: !x, %c: !c) {
  // expected-error @+1 {{needs the same element types in inputs and results, but #0 has f32 and i32}}
  %0 = "tfl.while"(%x) ({
  ^bb0(%a: !x):
    "tfl.yield"(%c) : (!c) -> ()
  }, {
  ^bb0(%a: !x):
    "tfl.yield"(%x) : (!x) -> ()
  }) : (!x) -> !i
  return
}

func.func @empty_region(%x: !x) {
  // expected-error @+1 {{needs 'cond' to be one block that ends in tfl.yield}}
  %0 = "tfl.while"(%x) ({}, {
  ^bb0(%a: !x):
    "tfl.yield"(%x) : (!x) -> ()
  }) : (!x) -> !x
  return
}

func.func @verdict(%x: !x, %flags: tensor<2xi1>) {
  // expected-error @+1 {{needs 'cond' to yield a tensor of one i1}}
  %0 = "tfl.while"(%x) ({
  ^bb0(%a: !x):
    "tfl.yield"(%flags) : (tensor<2xi1>) -> ()
  }, {
  ^bb0(%a: !x):
    "tfl.yield"(%x) : (!x) -> ()
  }) : (!x) -> !x
  return
}

func.func @body_results(%x: !x, %c: !c) {
  // expected-error @+1 {{needs as many values from 'body' as results, but there are 0 and 1}}
  %0 = "tfl.while"(%x) ({
  ^bb0(%a: !x):
    "tfl.yield"(%c) : (!c) -> ()
  }, {
  ^bb0(%a: !x):
    "tfl.yield"() : () -> ()
  }) : (!x) -> !x
  return
}

func.func @body_arguments(%x: !x, %c: !c) {
  // expected-error @+1 {{needs as many inputs as arguments of 'body', but there are 1 and 0}}
  %0 = "tfl.while"(%x) ({
  ^bb0(%a: !x):
    "tfl.yield"(%c) : (!c) -> ()
  }, {
    "tfl.yield"(%x) : (!x) -> ()
  }) : (!x) -> !x
  return
}

func.func @condition(%flags: tensor<2xi1>) {
  // expected-error @+1 {{must be a tensor of one i1}}
  "tfl.if"(%flags) ({
    "tfl.yield"() : () -> ()
  }, {
    "tfl.yield"() : () -> ()
  }) : (tensor<2xi1>) -> ()
  return
}

func.func @branch_results(%c: !c, %x: !x, %i: !i) {
  // expected-error @+1 {{needs the same element types in values from 'else_region' and results, but #0 has i32 and f32}}
  %0 = "tfl.if"(%c) ({
    "tfl.yield"(%x) : (!x) -> ()
  }, {
    "tfl.yield"(%i) : (!i) -> ()
  }) : (!c) -> !x
  return
}

func.func @branch_arguments(%c: !c, %x: !x) {
  // expected-error @+1 {{needs 'then_region' to have no arguments}}
  %0 = "tfl.if"(%c) ({
  ^bb0(%a: !x):
    "tfl.yield"(%x) : (!x) -> ()
  }, {
    "tfl.yield"(%x) : (!x) -> ()
  }) : (!c) -> !x
  return
}

func.func @stray_yield() {
  // expected-error @+1 {{must end a region of tfl.while, tfl.if or tfl.control_node}}
  "tfl.yield"() : () -> ()
}

func.func @no_initializer() {
  // expected-error @+1 {{refers to @missing, which is not a function}}
  "tfl.call_once"() <{session_init_function = "missing"}> : () -> ()
  return
}

func.func @initializer_arguments() {
  // expected-error @+1 {{needs as many inputs as arguments of @identity, but there are 0 and 1}}
  "tfl.call_once"() <{session_init_function = "identity"}> : () -> ()
  return
}

func.func @no_branch(%c: !c, %x: !x) {
  // expected-error @+1 {{refers to @missing, which is not a function}}
  %0 = "tf.If"(%c, %x) <{else_branch = @missing, then_branch = @identity}> : (!c, !x) -> !x
  return
}

func.func @nested_symbol(%c: !c, %x: !x) {
  // expected-error @+1 {{must be a function's @name}}
  %0 = "tf.If"(%c, %x) <{else_branch = @a::@b, then_branch = @identity}> : (!c, !x) -> !x
  return
}

func.func @branch_elements(%c: !c, %x: !x) {
  // expected-error @+1 {{needs the same element types in inputs and arguments of @integers, but #0 has f32 and i32}}
  %0 = "tf.If"(%c, %x) <{else_branch = @integers, then_branch = @identity}> : (!c, !x) -> !x
  return
}

func.func @composite_results(%x: !x) {
  // expected-error @+1 {{needs as many results of @identity as results of the op, but there are 1 and 0}}
  stablehlo.composite "my.op" %x {decomposition = @identity} : (!x) -> ()
  return
}

func.func @token(%x: !x) {
  // expected-error @+1 {{must be !tfl.control}}
  %0:2 = "tfl.control_node"(%x) ({
    %y = "tfl.densify"(%x) : (!x) -> !x
    "tfl.yield"(%y) : (!x) -> ()
  }) : (!x) -> (!x, !tfl.control)
  return
}

func.func @nothing_controlled() {
  // expected-error @+1 {{needs 'body' to hold one op and a yield, and have no arguments}}
  %0 = "tfl.control_node"() ({
    "tfl.yield"() : () -> ()
  }) : () -> !tfl.control
  return
}

func.func @yields_another(%x: !x) {
  // expected-error @+1 {{must yield the results of the op that it controls}}
  %0:2 = "tfl.control_node"() ({
    %y = "tfl.densify"(%x) : (!x) -> !x
    "tfl.yield"(%x) : (!x) -> ()
  }) : () -> (!x, !tfl.control)
  return
}

func.func @controlled_types(%x: !x) {
  // expected-error @+1 {{must have the result types of the op that it controls}}
  %0:2 = "tfl.control_node"() ({
    %y = "tfl.densify"(%x) : (!x) -> !x
    "tfl.yield"(%y) : (!x) -> ()
  }) : () -> (!i, !tfl.control)
  return
}

func.func @layer_stats(%x: !x) {
  // expected-error @+1 {{must be floats of shape [2]}}
  %0 = "quantfork.stats"(%x) <{layerStats = dense<0.0> : tensor<3xf32>}> : (!x) -> !x
  return
}

func.func @axis_stats(%x: !x) {
  // expected-error @+1 {{must be floats of shape [?, 2]}}
  %0 = "quantfork.stats"(%x) <{axisStats = dense<0.0> : tensor<2xf32>, layerStats = dense<[0.0, 1.0]> : tensor<2xf32>}> : (!x) -> !x
  return
}

func.func @no_axis(%x: !x) {
  // expected-error @+1 {{needs an 'axis' for its 'axisStats'}}
  %0 = "quantfork.stats"(%x) <{axisStats = dense<1.0> : tensor<2x2xf32>, layerStats = dense<[0.0, 1.0]> : tensor<2xf32>}> : (!x) -> !x
  return
}

func.func @axis(%x: !x) {
  // expected-error @+1 {{has axis 1, outside [-1, 1)}}
  %0 = "quantfork.stats"(%x) <{axis = 1, axisStats = dense<1.0> : tensor<2x2xf32>, layerStats = dense<[0.0, 1.0]> : tensor<2xf32>}> : (!x) -> !x
  return
}
