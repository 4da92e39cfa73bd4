// RUN: %roundtrip

// CHECK: tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int, pro_fp], extensions = []>
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int, pro_fp], extensions = []>} {

// CHECK: tosa.variable @sum = dense<1.000000e+00> : tensor<2xf32>
tosa.variable @sum = dense<1.0> : tensor<2xf32>
// CHECK: tosa.variable @"no value" {note} : tensor<?x3xi8>
tosa.variable @"no value" {note} : tensor<?x3xi8>

func.func @variables(%x: tensor<2xf32>) {
  // CHECK: tosa.variable_read @sum : tensor<2xf32>
  %0 = tosa.variable_read @sum : tensor<2xf32>
  // CHECK: tosa.variable_write @sum, %x : tensor<2xf32>
  tosa.variable_write @sum, %x : tensor<2xf32>
  return
}

func.func @constants() {
  // CHECK: "tosa.const"() <{values = dense<[-140737488355328, 1]> : tensor<2xi48>}> : () -> tensor<2xi48>
  %0 = "tosa.const"() <{values = dense<[-140737488355328, 1]> : tensor<2xi48>}> : () -> tensor<2xi48>
  // CHECK: tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %1 = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // CHECK: tosa.const_shape {values = dense<> : tensor<0xindex>} : () -> !tosa.shape<0>
  %2 = tosa.const_shape {values = dense<> : tensor<0xindex>} : () -> !tosa.shape<0>
  return
}

func.func @spellings(%x: tensor<2x3xf32>) {
  // CHECK-COUNT-4: tosa.argmax %x {axis = 1 : i32, nan_mode = #tosa.nan_mode<IGNORE>} : (tensor<2x3xf32>) -> tensor<2xi32>
  %0 = tosa.argmax %x {nan_mode = IGNORE, axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2xi32>
  %1 = tosa.argmax %x axis(1) nan_mode<IGNORE> : (tensor<2x3xf32>) -> tensor<2xi32>
  %2 = "tosa.argmax"(%x) <{axis = 1 : i32, nan_mode = #tosa.nan_mode<IGNORE>}> : (tensor<2x3xf32>) -> tensor<2xi32>
  %3 = tosa.argmax %x {axis = 1, nan_mode = "IGNORE"}
  // CHECK: tosa.clamp %x {max_val = 6.000000e+00 : f32, min_val = 0.000000e+00 : f32} :
  %4 = tosa.clamp %x {min_val = 0, max_val = 6}
  return
}

func.func @valid_but_not_tosa(%a: tensor<?x3xui8>, %b: tensor<*xui8>, %c: tensor<2xi64>, %q: tensor<2x!quant.uniform<i8:f32, 0.5>>) {
  // CHECK: tosa.add %a, %b : (tensor<?x3xui8>, tensor<*xui8>) -> tensor<4x?xui8>
  %0 = tosa.add %a, %b : (tensor<?x3xui8>, tensor<*xui8>) -> tensor<4x?xui8>
  // CHECK: tosa.abs %c
  %1 = tosa.abs %c : (tensor<2xi64>) -> tensor<2xi64>
  // CHECK: tosa.clamp %q {max_val = 5 : i8, min_val = 0 : i8}
  %2 = tosa.clamp %q {min_val = 0 : i8, max_val = 5 : i8} : (tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  return
}

func.func @regions(%c: tensor<i1>, %x: tensor<2xf32>) {
  // CHECK:      tosa.cond_if %c (%a = %x) : tensor<i1> (tensor<2xf32>) -> tensor<2xf32> {
  // CHECK-NEXT: (%a: tensor<2xf32>):
  // CHECK-NEXT:   tosa.yield %a : tensor<2xf32>
  // CHECK-NEXT: } else {
  %0 = tosa.cond_if %c (%a = %x) : tensor<i1> (tensor<2xf32>) -> tensor<2xf32> {
  ^bb0(%a: tensor<2xf32>):
    tosa.yield %a : tensor<2xf32>
  } else {
  ^bb0(%b: tensor<2xf32>):
    tosa.yield %x : tensor<2xf32>
  }
  // CHECK:      tosa.cond_if %c : tensor<i1> -> () {
  // CHECK-NEXT:   tosa.yield :
  tosa.cond_if %c : tensor<i1> {} else {}
  // CHECK:      tosa.while_loop (%i = %x) : (tensor<2xf32>) -> tensor<2xf32> {
  // CHECK-NEXT:   tosa.yield %c : tensor<i1>
  // CHECK-NEXT: } do {
  // CHECK:      } attributes {note}
  %1 = tosa.while_loop (%i = %x) : (tensor<2xf32>) -> tensor<2xf32> {
    tosa.yield %c : tensor<i1>
  } do {
  ^bb0(%j: tensor<2xf32>):
    tosa.yield %j : tensor<2xf32>
  } attributes {note}
  // CHECK: tosa.custom %x {domain_name = "acme", implementation_attrs = "", operator_name = "two"} : (tensor<2xf32>) -> (tensor<1xi8>, tensor<*xf32>)
  %2:2 = tosa.custom %x {operator_name = "two", domain_name = "acme", implementation_attrs = ""} : (tensor<2xf32>) -> (tensor<1xi8>, tensor<*xf32>)
  return
}

}
