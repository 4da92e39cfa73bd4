// A sequence of four steps, to which a table of positions is added.
func.func @main(%x: tensor<1x4x2xf32>) -> tensor<1x4x2xf32> {
  %table = "tfl.pseudo_const"() {value = dense<[[[0.0, 1.0], [0.8, 0.5], [0.9, -0.4], [0.1, -1.0]]]> : tensor<1x4x2xf32>} : () -> tensor<1x4x2xf32> loc("positions")
  %y = tfl.add %x, %table : tensor<1x4x2xf32>
  return %y : tensor<1x4x2xf32>
}
