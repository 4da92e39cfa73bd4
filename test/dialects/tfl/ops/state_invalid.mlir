// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

func.func @handle(%x: tensor<2xf32>) {
  // expected-error @+1 {{must be a tensor of !tf_type.resource}}
  %0 = "tfl.read_variable"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

func.func @import(%handle: tensor<!tf_type.resource>, %keys: tensor<3xi64>, %x: tensor<2xf32>) {
  // expected-error @+1 {{needs 'keys' and 'values' to have one shape, but they have [3] and [2]}}
  "tfl.hashtable_import"(%handle, %keys, %x) : (tensor<!tf_type.resource>, tensor<3xi64>, tensor<2xf32>) -> ()
  return
}

func.func @find_shape(%handle: tensor<!tf_type.resource>, %keys: tensor<3xi64>, %name: tensor<!tf_type.string>) {
  // expected-error @+1 {{result must have shape [3], but has []}}
  %0 = "tfl.hashtable_find"(%handle, %keys, %name) : (tensor<!tf_type.resource>, tensor<3xi64>, tensor<!tf_type.string>) -> tensor<!tf_type.string>
  return
}

func.func @find_element(%handle: tensor<!tf_type.resource>, %keys: tensor<3xi64>, %name: tensor<!tf_type.string>) {
  // expected-error @+1 {{result must have elements of type !tf_type.string, but has i64}}
  %0 = "tfl.hashtable_find"(%handle, %keys, %name) : (tensor<!tf_type.resource>, tensor<3xi64>, tensor<!tf_type.string>) -> tensor<3xi64>
  return
}

func.func @size(%handle: tensor<!tf_type.resource>) {
  // expected-error @+1 {{result must have elements of type i64, but has i32}}
  %0 = "tfl.hashtable_size"(%handle) : (tensor<!tf_type.resource>) -> tensor<i32>
  return
}

func.func @random_scalar(%n: tensor<i32>) {
  // expected-error @+1 {{needs 'shape' of rank 1, but it has rank 0}}
  %0 = "tfl.random_uniform"(%n) : (tensor<i32>) -> tensor<2xf32>
  return
}

func.func @random_rank(%sizes: tensor<2xi32>) {
  // expected-error @+1 {{result must have shape [?, ?], but has [2]}}
  %0 = "tfl.random_uniform"(%sizes) : (tensor<2xi32>) -> tensor<2xf32>
  return
}

func.func @random_negative() {
  %sizes = "tfl.pseudo_const"() <{value = dense<[2, -1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  // expected-error @+1 {{needs 'shape' to be at least 0, but it holds -1}}
  %0 = "tfl.random_standard_normal"(%sizes) : (tensor<2xi32>) -> tensor<?x?xf32>
  return
}

func.func @logits(%x: tensor<2xf32>, %n: tensor<i32>) {
  // expected-error @+1 {{needs 'logits' of rank 2, but it has rank 1}}
  %0 = "tfl.multinomial"(%x, %n) : (tensor<2xf32>, tensor<i32>) -> tensor<?x?xi64>
  return
}

func.func @samples(%logits: tensor<2x5xf32>) {
  %n = "tfl.pseudo_const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  // expected-error @+1 {{result must have shape [2, 3], but has [2, 4]}}
  %0 = "tfl.multinomial"(%logits, %n) : (tensor<2x5xf32>, tensor<i32>) -> tensor<2x4xi64>
  return
}

func.func @negative_samples(%logits: tensor<2x5xf32>) {
  %n = "tfl.pseudo_const"() <{value = dense<-1> : tensor<i32>}> : () -> tensor<i32>
  // expected-error @+1 {{has a negative 'num_samples', -1}}
  %0 = "tfl.multinomial"(%logits, %n) : (tensor<2x5xf32>, tensor<i32>) -> tensor<?x?xi64>
  return
}

// -----

// expected-error @+1 {{subtypes must be tensors, not f32}}
func.func private @subtype(tensor<!tf_type.variant<f32>>)
