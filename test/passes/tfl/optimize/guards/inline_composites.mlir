// RUN: edgeir-opt %s -p tfl-inline-composites | filecheck %s

!heads = tensor<1x4x2x8xf32>

// CHECK-LABEL: @xnnpack_has_a_kernel(
// CHECK-NEXT: stablehlo.composite
func.func @xnnpack_has_a_kernel(%q: !heads, %k: !heads, %v: !heads) -> !heads {
  %y = stablehlo.composite "odml.scaled_dot_product_attention" %q, %k, %v {decomposition = @body} : (!heads, !heads, !heads) -> !heads
  return %y : !heads
}

// Only the composite's name matters here, and that XNNPACK would take this body too.
func.func private @body(%q: !heads, %k: !heads, %v: !heads) -> !heads {
  %y = tfl.tanh %v
  return %y : !heads
}
