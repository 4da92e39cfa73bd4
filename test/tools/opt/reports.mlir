// DEFINE: %{opt} = edgeir-opt %S/Inputs/program.mlir -o %t

// RUN: %{opt} -p tfl-fuse-activations,print-liveness --mlir-pass-statistics --mlir-timing 2>&1 | filecheck %s
// CHECK:      ... Pass statistics report ...
// CHECK:      FuseActivations
// CHECK-NEXT:   (P) fuse_activation: 4 tries, 2 hits, {{[0-9.]+}} s
// CHECK:      ... Execution time report ...
// CHECK:      %) Parser
// CHECK-NEXT: %) FuseActivations
// CHECK-NEXT: %) 'func.func' Pipeline
// CHECK-NEXT: %) PrintLiveness
// CHECK-NEXT: %) (A) dataflows
// CHECK-NEXT: %) Output
// CHECK-NEXT: %) Rest
// CHECK-NEXT: (100.0%) Total

// RUN: %{opt} --tfl-fuse-activations --mlir-pass-statistics --mlir-timing --mlir-output-format=json 2>&1 | filecheck %s --check-prefix=JSON
// JSON:      [{"name": "FuseActivations", "statistics": {}, "patterns": {"fuse_activation": {"tries": 4, "hits": 2, "seconds":
// JSON-NEXT: [{"wall": {"duration": {{.*}}, "name": "Parser", "passes": []}

// RUN: %{opt} -p tfl-optimize --remarks-filter='tfl-.*' 2>&1 | filecheck %s --check-prefixes=PASSED,MISSED
// RUN: %{opt} -p tfl-optimize --remarks-filter-passed='.*' --remarks-filter-failed='.*' 2>&1 | filecheck %s --check-prefixes=PASSED,NO-MISSED
// RUN: %{opt} -p tfl-optimize --remarks-filter-missed='.*' --remarks-filter-analyse='.*' 2>&1 | filecheck %s --check-prefixes=NO-PASSED,MISSED
// NO-PASSED-NOT: [Passed]
// PASSED: program.mlir:3:8: remark: [Passed] tfl-fuse-activations | pattern 'fuse_activation' rewrote 'tfl.relu'
// MISSED: program.mlir:7:8: remark: [Missed] tfl-fuse-activations | {{.*}} the result of 'tfl.neg'
// NO-MISSED-NOT: [Missed]

// RUN: edgeir-opt %S/Inputs/program.mlir --tfl-fuse-activations --mlir-debug-counter=apply-pattern-count=1 --mlir-print-debug-counter 2> %t.log | filecheck %s --check-prefix=FIRST
// RUN: edgeir-opt %S/Inputs/program.mlir --tfl-fuse-activations='max-num-rewrites=1' | filecheck %s --check-prefix=FIRST
// FIRST:      tfl.add {{.*}}"RELU"
// FIRST-NEXT: tfl.mul {{.*}}"NONE"
// RUN: filecheck %s --check-prefix=COUNTER < %t.log
// COUNTER:      apply-pattern: 1 rewrites
// COUNTER-NEXT: program.mlir:3:8: note: the last was 'fuse_activation' on 'tfl.relu'
