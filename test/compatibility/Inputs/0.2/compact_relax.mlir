builtin.module {
  func.func @main(%0: !relax.tensor<[n, h, 4, 3], f32, "llvm:0">) -> !relax.tensor<[n, 2], f32, "llvm:0"> {
    %1 = relax.constant dense<[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]> : tensor<3x2xf32>
    %2 = relax.matmul %0, %1 -> !relax.tensor<[n, h, 4, 2], f32, "llvm:0">
    %3 = relax.constant dense<[0.5, -0.5]> : tensor<2xf32>
    %4 = relax.add %2, %3 -> !relax.tensor<[n, h, 4, 2], f32, "llvm:0">
    %5 = relax.nn.relu %4 -> !relax.tensor<[n, h, 4, 2], f32, "llvm:0">
    %6 = relax.shape {values = #relax.value<[n, -1, 2]>} -> !relax.shape<[n, -1, 2]>
    %7 = relax.reshape %5, %6 -> !relax.tensor<[n, 4 * h, 2], f32, "llvm:0">
    %8 = relax.match_cast %7 -> !relax.tensor<[n, m, 2], f32, "llvm:0">
    %9 = relax.mean %8 {axis = [1]} -> !relax.tensor<[n, 2], f32, "llvm:0">
    func.return %9 : !relax.tensor<[n, 2], f32, "llvm:0">
  }
}
