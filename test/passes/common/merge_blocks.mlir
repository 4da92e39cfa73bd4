// RUN: edgeir-opt %s --allow-unregistered-dialect -p 'canonicalize{region-simplify=aggressive}' | filecheck %s
// RUN: edgeir-opt %s --allow-unregistered-dialect -p canonicalize | filecheck %s --check-prefix=NORMAL

// Merging the last two blocks makes the two before them identical.
// CHECK-LABEL: func.func @identical(
// CHECK-NEXT:    "x.branch"() [^bb1, ^bb1]
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    "x.branch"() [^bb2]
// CHECK-NEXT:  ^bb2:
// CHECK-NEXT:    %[[SQUARE:.*]] = arith.muli %a, %a
// CHECK-NEXT:    return %[[SQUARE]]
// CHECK-NEXT:  }
// NORMAL: "x.branch"() [^bb1, ^bb2]
func.func @identical(%a: i32) -> i32 {
  "x.branch"() [^left, ^right] : () -> ()
^left:
  "x.branch"() [^left_end] : () -> ()
^right:
  "x.branch"() [^right_end] : () -> ()
^left_end:
  %0 = arith.muli %a, %a : i32
  return %0 : i32
^right_end:
  %1 = arith.muli %a, %a : i32
  return %1 : i32
}

// CHECK-LABEL: func.func @negative_with_other_operands_or_ops(
// CHECK-NEXT:    "x.branch"() [^bb1, ^bb2, ^bb3]
func.func @negative_with_other_operands_or_ops(%a: i32, %b: i32) {
  "x.branch"() [^first, ^second, ^third] : () -> ()
^first:
  "x.use"(%a) : (i32) -> ()
  return
^second:
  "x.use"(%b) : (i32) -> ()
  return
^third:
  "x.other"(%a) : (i32) -> ()
  return
}

// CHECK-LABEL: func.func @negative_with_regions(
// CHECK-NEXT:    "x.branch"() [^bb1, ^bb2]
func.func @negative_with_regions() {
  "x.branch"() [^left, ^right] : () -> ()
^left:
  "x.scope"() ({ "x.a"() : () -> () }) : () -> ()
  return
^right:
  "x.scope"() ({ "x.b"() : () -> () }) : () -> ()
  return
}
