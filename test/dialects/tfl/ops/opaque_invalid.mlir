// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

func.func @options() {
  // expected-error @+1 {{must be #tfl<const_bytes : "...">}}
  "tfl.custom"() <{custom_code = "Mine", custom_option = "0x00"}> : () -> ()
  return
}

// -----

// expected-error @+1 {{expected pairs of hexadecimal digits after '0x'}}
module attributes {test.a = #tfl<const_bytes : "0x123">} {}
