// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @f(%v: vector<6xf16>, %x: f16) {
  // expected-error @below {{expected an indexing map for each vector operand}}
  %0 = vector.contract {indexing_maps = [], iterator_types = ["reduction"]} %v, %v, %x : vector<6xf16>, vector<6xf16> into f16
  return
}

// -----

func.func @f(%v: vector<6xf16>) {
  // expected-error @below {{unsupported reduction type}}
  %0 = vector.reduction <xor>, %v : vector<6xf16> into f16
  return
}

// -----

func.func @f(%w: vector<3x6xf16>, %x: f16) {
  // expected-error @below {{destination type 'f16' is incompatible}}
  %0 = vector.multi_reduction <add>, %w, %x [1] : vector<3x6xf16> to f16
  return
}

// -----

func.func @f(%v: vector<6xf16>, %w: vector<3x6xf16>) {
  // expected-error @below {{expected 1-d vector for operand #2}}
  %0 = vector.outerproduct %v, %w : vector<6xf16>, vector<3x6xf16>
  return
}

// -----

func.func @f(%v: vector<6xf16>) {
  // expected-error @below {{dimension mismatch (6 vs. [6])}}
  %0 = vector.broadcast %v : vector<6xf16> to vector<[6]xf16>
  return
}

// -----

func.func @f(%v: vector<6xf16>) {
  // expected-error @below {{mask index #2 out of range}}
  %0 = vector.shuffle %v, %v [0, 12] : vector<6xf16>, vector<6xf16>
  return
}

// -----

func.func @f(%v: vector<6xf16>) {
  // expected-error @below {{different number of scalable dims}}
  %0 = vector.shape_cast %v : vector<6xf16> to vector<[6]xf16>
  return
}

// -----

func.func @f(%v: vector<6xf16>) {
  // expected-error @below {{minor 1-D vectors must be equal}}
  %0 = vector.bitcast %v : vector<6xf16> to vector<6xi8>
  return
}

// -----

func.func @f(%w: vector<2x2xi8>) {
  // expected-error @below {{duplicate position index: 1}}
  %0 = vector.transpose %w, [1, 1] : vector<2x2xi8> to vector<2x2xi8>
  return
}

// -----

func.func @f(%w: vector<3x6xf16>) {
  // expected-error @below {{expected position attribute #1 to be}}
  %0 = vector.extract %w[3] : vector<6xf16> from vector<3x6xf16>
  return
}

// -----

func.func @f(%w: vector<3x6xf16>, %x: f16) {
  // expected-error @below {{rank to match the dest vector rank}}
  %0 = vector.insert %x, %w[0] : f16 into vector<3x6xf16>
  return
}

// -----

func.func @f(%v: vector<6xf16>) {
  // expected-error @below {{sum(offsets, sizes) dimension 0 to be confined to [1, 7)}}
  %0 = vector.extract_strided_slice %v {offsets = [4], sizes = [3], strides = [1]} : vector<6xf16> to vector<3xf16>
  return
}

// -----

func.func @f(%m: memref<9x?xf16>, %i: index, %x: f16) {
  // expected-error @below {{requires 2 indices}}
  %0 = vector.transfer_read %m[%i], %x : memref<9x?xf16>, vector<6xf16>
  return
}

// -----

func.func @f(%v: vector<6xf16>, %i: index) {
  // expected-error @below {{requires memref or ranked tensor type}}
  vector.transfer_write %v, %v[%i] : vector<6xf16>, vector<6xf16>
  return
}

// -----

func.func @f(%m: memref<9xf16, strided<[2]>>, %i: index) {
  // expected-error @below {{most minor memref dim must have unit stride}}
  %0 = vector.load %m[%i] : memref<9xf16, strided<[2]>>, vector<6xf16>
  return
}

// -----

func.func @f() {
  // expected-error @below {{only supports 'none set' or 'all set'}}
  %0 = vector.constant_mask [1] : vector<[2]xi1>
  return
}

// -----

func.func @f(%v: vector<6xf16>, %k: vector<5xi1>) {
  // expected-error @below {{expects a 'vector<6xi1>' mask}}
  %0 = vector.mask %k { vector.reduction <add>, %v : vector<6xf16> into f16 } : vector<5xi1> -> f16
  return
}

// -----

func.func @f(%v: vector<6xf16>, %k: vector<6xi1>) {
  // expected-error @below {{expects a MaskableOpInterface}}
  %0 = vector.mask %k { vector.fma %v, %v, %v : vector<6xf16> } : vector<6xi1> -> vector<6xf16>
  return
}

// -----

#each = affine_map<(k) -> (k)>
func.func @contract_into_tensor(%v: vector<3xf16>, %sum: tensor<f16>) {
  // expected-error @below {{unsupported contraction type}}
  %0 = vector.contract {indexing_maps = [#each, #each, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %v, %v, %sum : vector<3xf16>, vector<3xf16> into tensor<f16>
  return
}
