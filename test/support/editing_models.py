"""Small models with names, signatures, state and control flow, for the editing passes."""

_ALIASES = "!v = tensor<2xf32>\n!r = tensor<!tf_type.resource>\n!i = tensor<i32>\n"
_NONE = '{fused_activation_function = "NONE"}'

TWO_SIGNATURES = f"""{_ALIASES}
func.func @main(%a: !v {{tf_saved_model.index_path = ["a"]}},
                %b: !v {{tf_saved_model.index_path = ["b"]}})
    -> (!v {{tf_saved_model.index_path = ["p"]}}, !v {{tf_saved_model.index_path = ["q"]}})
    attributes {{tf.entry_function = {{inputs = "a:0,b:0", outputs = "Call:0,Call:1"}},
                tf_saved_model.exported_names = ["encode"]}} {{
  %five = "tfl.pseudo_const"() <{{value = dense<5.0> : !v}}> : () -> !v
  %0 = tfl.sub %a, %b {_NONE} : !v loc("difference")
  %1 = tfl.mul %0, %five {_NONE} : !v loc("Call:0")
  %2 = "tfl.neg"(%1) : (!v) -> !v loc("Call:1")
  return %1, %2 : !v, !v
}}
func.func @decode(%x: !v {{tf_saved_model.index_path = ["code"]}})
    -> (!v {{tf_saved_model.index_path = ["y"]}})
    attributes {{tf.entry_function = {{inputs = "code:0", outputs = "Call_1:0"}},
                tf_saved_model.exported_names = ["decode"]}} {{
  %seven = "tfl.pseudo_const"() <{{value = dense<7.0> : !v}}> : () -> !v loc("seven")
  %0 = tfl.mul %x, %seven {_NONE} : !v
  return %0 : !v
}}
"""

STREAM = f"""{_ALIASES}
func.func @main(%x: !v {{tf_saved_model.index_path = ["x"]}})
    -> (!v {{tf_saved_model.index_path = ["y"]}})
    attributes {{tf.entry_function = {{inputs = "in", outputs = "out"}},
                tf_saved_model.exported_names = ["serve"]}} {{
  "tfl.call_once"() <{{session_init_function = "init"}}> : () -> ()
  %total = "tfl.var_handle"() <{{shared_name = "total"}}> : () -> !r loc("total")
  %last = "tfl.var_handle"() <{{shared_name = "last"}}> : () -> !r
  %0 = "tfl.read_variable"(%total) : (!r) -> !v
  %1 = tfl.add %x, %0 {_NONE} : !v loc("sum")
  "tfl.assign_variable"(%total, %1) : (!r, !v) -> ()
  %2 = "tfl.read_variable"(%last) : (!r) -> !v
  %3 = tfl.mul %1, %2 {_NONE} : !v loc("product")
  "tfl.assign_variable"(%last, %3) : (!r, !v) -> ()
  %4 = "tfl.neg"(%3) : (!v) -> !v
  return %4 : !v
}}
func.func private @init() {{
  %total = "tfl.var_handle"() <{{shared_name = "total"}}> : () -> !r
  %last = "tfl.var_handle"() <{{shared_name = "last"}}> : () -> !r
  %one = "tfl.pseudo_const"() <{{value = dense<1.0> : !v}}> : () -> !v
  %two = "tfl.pseudo_const"() <{{value = dense<2.0> : !v}}> : () -> !v
  "tfl.assign_variable"(%total, %one) : (!r, !v) -> ()
  "tfl.assign_variable"(%last, %two) : (!r, !v) -> ()
  return
}}
"""

LOOP = f"""{_ALIASES}
func.func @main(%x: !v) -> !v {{
  %zero = "tfl.pseudo_const"() <{{value = dense<0> : !i}}> : () -> !i
  %0 = "tfl.abs"(%x) : (!v) -> !v
  %n, %1 = "tfl.while"(%zero, %0) ({{
  ^bb0(%i: !i, %v: !v):
    %end = "tfl.pseudo_const"() <{{value = dense<3> : !i}}> : () -> !i
    %go = "tfl.less"(%i, %end) : (!i, !i) -> tensor<i1>
    "tfl.yield"(%go) : (tensor<i1>) -> ()
  }}, {{
  ^bb0(%i: !i, %v: !v):
    %one = "tfl.pseudo_const"() <{{value = dense<1> : !i}}> : () -> !i
    %next = tfl.add %i, %one {_NONE} : !i
    %w = tfl.add %v, %v {_NONE} : !v loc("doubled")
    "tfl.yield"(%next, %w) : (!i, !v) -> ()
  }}) : (!i, !v) -> (!i, !v) loc(fused["count", "looped"])
  %2 = "tfl.neg"(%1) : (!v) -> !v
  return %2 : !v
}}
"""

BRANCH = f"""{_ALIASES}
func.func @main(%x: !v) -> !v {{
  %axis = "tfl.pseudo_const"() <{{value = dense<0> : !i}}> : () -> !i
  %zero = "tfl.pseudo_const"() <{{value = dense<0.0> : tensor<f32>}}> : () -> tensor<f32>
  %0 = "tfl.sum"(%x, %axis) <{{keep_dims = false}}> : (!v, !i) -> tensor<f32>
  %1 = "tfl.less"(%0, %zero) : (tensor<f32>, tensor<f32>) -> tensor<i1>
  %2 = "tfl.if"(%1) ({{
    %3 = "tfl.abs"(%x) : (!v) -> !v
    "tfl.yield"(%3) : (!v) -> ()
  }}, {{
    %3 = "tfl.square"(%x) : (!v) -> !v
    "tfl.yield"(%3) : (!v) -> ()
  }}) : (tensor<i1>) -> !v loc("chosen")
  %4 = "tfl.neg"(%2) : (!v) -> !v
  return %4 : !v
}}
"""

CONTROLLED = f"""{_ALIASES}
func.func @main(%x: !v) -> !v {{
  %0, %first = tfl.control_node controls "tfl.abs"(%x) : (!v) -> !v
  %1, %second = tfl.control_node(%first) controls "tfl.neg"(%0) : (!v) -> !v
  %2, %third = tfl.control_node(%second) controls "tfl.square"(%1) : (!v) -> !v
  return %2 : !v
}}
"""
