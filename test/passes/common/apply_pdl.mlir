// RUN: edgeir-opt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect -p apply-pdl --compact | filecheck %s
// RUN: not edgeir-opt %s --split-input-file -p 'apply-pdl{pdl-file=mine.pdll}' 2>&1 | filecheck %s --check-prefix=PDLL
// PDLL: mine.pdll: error: this is PDLL; compile it first

// A handle that occurs twice is one value, and `results` counts as one operand here.
// CHECK-LABEL: func.func @same(
// CHECK-NEXT:    %n = tfl.neg %x
// CHECK-NEXT:    %a = tfl.abs %x -> tensor<4xf32> loc("kept")
// CHECK-NEXT:    %b = tfl.maximum %n, %y
// CHECK-NEXT:    %c = tfl.maximum %x, %n
func.func @same(%x: tensor<4xf32>, %y: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %n = tfl.neg %x
  %a = tfl.maximum %n, %x loc("kept")
  %b = tfl.maximum %n, %y
  %c = tfl.maximum %x, %n
  return %a, %b, %c : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

pdl.pattern : benefit(1) {
  %x = operand
  %types = types
  %neg = operation "tfl.neg"(%x : !pdl.value) -> (%types : !pdl.range<type>)
  %negated = results of %neg
  %max = operation "tfl.maximum"(%negated, %x : !pdl.range<value>, !pdl.value) -> (%types : !pdl.range<type>)
  rewrite %max {
    %abs = operation "tfl.abs"(%x : !pdl.value)
    replace %max with %abs
  }
}

// -----

// An op is erased only if nothing uses it.
// CHECK-LABEL: func.func @erase(
// CHECK-NEXT:    %used = "my.probe"
// CHECK-NEXT:    func.return
func.func @erase() -> i32 {
  %unused = "my.probe"() : () -> i32
  %used = "my.probe"() : () -> i32
  return %used : i32
}

pdl.pattern : benefit(1) {
  %types = types
  %probe = operation "my.probe" -> (%types : !pdl.range<type>)
  rewrite %probe {
    erase %probe
  }
}

// -----

pdl.pattern : benefit(1) {
  %a = operands
  %b = operands
  // expected-error @+1 {{only one range of operands or types}}
  %op = operation "tfl.pack"(%a, %b : !pdl.range<value>, !pdl.range<value>)
  rewrite %op {
    erase %op
  }
}

// -----

pdl.pattern : benefit(1) {
  %value = attribute
  // expected-error @+1 {{'tfl.softmax' has no property 'betta'; did you mean 'beta'?}}
  %op = operation "tfl.softmax" {"betta" = %value}
  rewrite %op {
    erase %op
  }
}
