// RUN: edgeir-opt %s -p tfl-to-ethosu,ethosu-optimize-layout,ethosu-partition,ethosu-expand-dma,ethosu-report -o %t 2>&1 | filecheck %s
// RUN: edgeir-opt %s -p 'tfl-to-ethosu,ethosu-report{json=true}' -o %t 2>&1 | filecheck %s --check-prefix=JSON

// The input takes 4 * 4 * 3 bytes. The pool's result takes 2 * 2 * 3, or 2 * 2 * 16 as bricks.
// CHECK:      @main: 3 ops on the NPU, 1 on the CPU
// CHECK-NEXT:   device  op                         read  written  tensor  why on the CPU
// CHECK-NEXT:   NPU     ethosu.pooling               48       64  pooled
// CHECK-NEXT:   NPU     ethosu.binary_elementwise   128       12  doubled
// CHECK-NEXT:   NPU     ethosu.identity              12       12  flat
// CHECK-NEXT:   CPU     tfl.dequantize               12       48  real    it has no lowering to the NPU
// CHECK-NEXT: peak feature-map memory: 60 bytes without bricks, 112 with them

// JSON:      "function": "main",
// JSON:        "op": "ethosu.pooling",
// JSON-NEXT:   "tensor": "pooled",
// JSON-NEXT:   "device": "NPU",
// JSON-NEXT:   "bytes_read": 48,
// JSON-NEXT:   "bytes_written": 12,
// JSON-NEXT:   "reason": null
// JSON:      "peak_bytes_without_bricks": 60,
// JSON-NEXT: "peak_bytes_with_bricks": 112

!q = !quant.uniform<i8:f32, 0.5:3>
!small = tensor<1x2x2x3x!q>
func.func @main(%x: tensor<1x4x4x3x!q>) -> tensor<2x2x3xf32> {
  %0 = "tfl.max_pool_2d"(%x) <{filter_height = 3 : i32, filter_width = 3 : i32, padding = "VALID"}> : (tensor<1x4x4x3x!q>) -> !small loc("pooled")
  %1 = "tfl.add"(%0, %0) : (!small, !small) -> !small loc("doubled")
  %2 = "tfl.squeeze"(%1) : (!small) -> tensor<2x2x3x!q> loc("flat")
  %3 = "tfl.dequantize"(%2) : (tensor<2x2x3x!q>) -> tensor<2x2x3xf32> loc("real")
  return %3 : tensor<2x2x3xf32>
}

// Around the loop lie 48 bytes of input and 48 of result. In its body, the argument is live with
// 48 more, or with 4 * 4 * 16 as bricks, and then with the 48 of the difference.
// CHECK:      @loop: 2 ops on the NPU, 1 on the CPU
// CHECK:      peak feature-map memory: 240 bytes without bricks, 448 with them
!map = tensor<1x4x4x3x!q>
func.func @loop(%x: !map) -> !map {
  %0 = "tfl.while"(%x) ({
  ^bb0(%v: !map):
    %no = "tfl.pseudo_const"() <{value = dense<false> : tensor<i1>}> : () -> tensor<i1>
    "tfl.yield"(%no) : (tensor<i1>) -> ()
  }, {
  ^bb0(%v: !map):
    %square = "tfl.mul"(%v, %v) : (!map, !map) -> !map
    %difference = "tfl.sub"(%square, %v) : (!map, !map) -> !map
    "tfl.yield"(%difference) : (!map) -> ()
  }) : (!map) -> !map
  return %0 : !map
}

// The 400 bytes of state are there before the op that reads them, beside 2 * 48 of floats.
// A name cannot drive the terminal.
// CHECK:      @stateful: 0 ops on the NPU, 3 on the CPU
// CHECK:      tfl.neg {{.*}} clear�[2J
// CHECK:      peak feature-map memory: 496 bytes without bricks, 496 with them
func.func @stateful(%x: tensor<12xf32>) -> (tensor<f32>, tensor<f32>) {
  %0 = "tfl.neg"(%x) : (tensor<12xf32>) -> tensor<12xf32> loc("clear\1B[2J")
  %axis = "tfl.pseudo_const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %1 = "tfl.sum"(%0, %axis) : (tensor<12xf32>, tensor<i32>) -> tensor<f32>
  %state = "tfl.pseudo_const"() <{value = dense<0.0> : tensor<100xf32>}> {tfl.is_variable} : () -> tensor<100xf32>
  %2 = "tfl.sum"(%state, %axis) : (tensor<100xf32>, tensor<i32>) -> tensor<f32>
  return %1, %2 : tensor<f32>, tensor<f32>
}

// Two elements of 4 bits share a byte.
// CHECK:      tfl.cast 4 32
func.func @packed(%x: tensor<8xi4>) -> tensor<8xf32> {
  %0 = "tfl.cast"(%x) : (tensor<8xi4>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// The callee's 48 bytes between its ops come on top of the operand and the result.
// CHECK:      @caller:
// CHECK:      peak feature-map memory: 144 bytes without bricks, 144 with them
func.func @caller(%x: tensor<12xf32>) -> tensor<12xf32> {
  %0 = func.call @callee(%x) : (tensor<12xf32>) -> tensor<12xf32>
  return %0 : tensor<12xf32>
}
func.func private @callee(%x: tensor<12xf32>) -> tensor<12xf32> attributes {no_inline} {
  %0 = "tfl.neg"(%x) : (tensor<12xf32>) -> tensor<12xf32>
  %1 = "tfl.add"(%0, %x) : (tensor<12xf32>, tensor<12xf32>) -> tensor<12xf32>
  return %1 : tensor<12xf32>
}
