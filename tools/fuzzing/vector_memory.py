"""Vector ops on a small tensor or buffer, which is then read back whole."""

from __future__ import annotations

from fuzzing.builder import Size, Val, commas, tensor_type
from fuzzing.vectors import VectorBuilder, is_fixed, least


class _Store:
    """A tensor or a memref, whose type may hide its sizes or have a stride."""

    def __init__(self, b: VectorBuilder, kind: str) -> None:
        self.b, self.is_tensor = b, kind == "tensor"
        self.shape = [b.pick((1, 2, 3, 4, 5)) for _ in range(b.pick((1, 2, 2, 3)))]
        self.type = tensor_type(self.shape, b.element).replace("tensor", kind)
        self.name = b.fresh(b.element).name
        b.line(
            f"{self.name} = {'tensor.empty' if self.is_tensor else 'memref.alloca'}() : {self.type}"
        )
        self.origin = commas([b.index(0)] * len(self.shape))
        self.whole = f"{{in_bounds = {str([True] * len(self.shape)).lower()}}}"
        self.write(b.given(self.shape), f"[{self.origin}] {self.whole}")

    def hide_sizes(self) -> None:
        """A select keeps the cast from being folded."""
        b, hidden = self.b, tensor_type(["?"] * len(self.shape), self.b.element)
        hidden = hidden if self.is_tensor else hidden.replace("tensor", "memref")
        casts = [
            b.emit(f"{hidden[:6]}.cast {self.name} : {self.type} to {hidden}", "") for _ in "ab"
        ]
        self.name = b.emit(f"arith.select {b.argument('i1')}, {commas(casts)} : {hidden}", "").name
        self.type = hidden

    def write(self, value: Val, rest: str, mask: Val | None = None) -> None:
        text = f"vector.transfer_write {value}, {self.name}{rest} : {value.type}, {self.type}"
        if mask is not None:
            text = (
                f"vector.mask {mask} {{ {text} }} : {mask.type}"
                + f" -> {self.type}" * self.is_tensor
            )
        self.update(text)

    def update(self, text: str) -> None:
        if self.is_tensor:
            self.name = self.b.emit(text, "").name
        else:
            self.b.line(text)

    def read_back(self) -> None:
        b = self.b
        place = f"{self.name}[{self.origin}], {b.value(None)} {self.whole}"
        b.offer(b.make(f"vector.transfer_read {place} : {self.type}, RESULT", self.shape))


def _transfer(b: VectorBuilder, store: _Store, is_read: bool, is_plain: bool) -> None:
    rank = len(store.shape)
    count = b.pick((rank, b.random.randint(1, rank)))
    dims: list[int | None] = [*(range(rank - count, rank) if is_plain else b.order(rank)[:count])]
    if is_read and not is_plain and b.chance(0.3):
        dims.insert(b.random.randint(0, count), None)
    sizes: list[Size] = list(b.shape(len(dims), len(dims)))
    indices, inside = [b.below(size) for size in store.shape], [False] * len(dims)
    is_whole, is_inside = b.chance(0.25), b.chance(0.5)
    for at, dim in enumerate(dims):
        if dim is None:
            inside[at] = True
        elif is_whole:
            sizes[at], indices[dim], inside[at] = store.shape[dim], store.origin.split(",")[0], True
        elif is_fixed([sizes[at]]) and (is_inside or b.chance(0.3)):
            sizes[at] = min(least(sizes[at]), store.shape[dim])
            indices[dim], inside[at] = b.below(store.shape[dim] - least(sizes[at]) + 1), True
        else:
            indices[dim] = b.below(store.shape[dim] + 2)
    names = commas([f"d{dim}" for dim in range(rank)])
    results = commas([0 if dim is None else f"d{dim}" for dim in dims])
    mapping = f"affine_map<({names}) -> ({results})>"
    traits = f"{{in_bounds = {str(inside).lower()}, permutation_map = {mapping}}}"
    lanes = tuple(sizes[dims.index(dim)] for dim in range(rank) if dim in dims)
    # The same transfer comes again, sometimes in the other direction, for the folds that pair them.
    for reads in [is_read, *[b.chance(0.6) or None in dims] * b.chance(0.35)]:
        own = f", {b.mask(lanes)}" * b.chance(0.25)
        # LLVM drops one of two masks, so only the programs that it cannot run anyway have both.
        chance = 0.2 * (b.is_scalable or not own)
        if reads:
            place = f"{store.name}[{commas(indices)}], {b.value(None)}{own} {traits}"
            b.perhaps_masked(
                f"vector.transfer_read {place} : {store.type}, RESULT", lanes, tuple(sizes), chance
            )
        else:
            outer = b.mask(lanes) if b.chance(chance) else None
            store.write(b.value(sizes), f"[{commas(indices)}]{own} {traits}", outer)


def _transfers(b: VectorBuilder, kind: str, is_plain: bool) -> None:
    store = _Store(b, kind)
    if b.chance(0.3):
        store.hide_sizes()
    for _ in range(b.pick((1, 2))):
        _transfer(b, store, b.chance(0.5), is_plain)
    store.read_back()


def transfers(b: VectorBuilder) -> None:
    _transfers(b, b.pick(("tensor", "memref", "memref")), b.chance(0.4))


def plain_transfers(b: VectorBuilder) -> None:
    _transfers(b, "memref", is_plain=True)


def row_access(b: VectorBuilder) -> None:
    """Loads or stores the start of a row, or some of its elements."""
    store = _Store(b, "memref")
    shape = [b.random.randint(1, store.shape[-1])]
    place, mask, value = f"{store.name}[{store.origin}]", b.mask(shape), b.value(shape)
    name = b.pick(("load", "store", "maskedload", "maskedstore", "expandload", "compressstore"))
    types = f"{store.type}, {mask.type}, {value.type}"
    if name == "load":
        b.offer(b.make(f"vector.load {place} : {store.type}, RESULT", shape))
        return
    if name == "store":
        b.line(f"vector.store {value}, {place} : {store.type}, {value.type}")
    elif name.endswith("load"):
        b.offer(b.make(f"vector.{name} {place}, {mask}, {value} : {types} into RESULT", shape))
    else:
        b.line(f"vector.{name} {place}, {mask}, {value} : {types}")
    store.read_back()


def gather(b: VectorBuilder) -> None:
    store = _Store(b, b.pick(("tensor", "memref")))
    length = b.random.randint(1, store.shape[-1])
    indices = b.make("vector.step : RESULT", [length], "index")
    if b.chance(0.6):
        shape = [b.pick((1, 2, 3)), length]
        indices = b.make(f"vector.broadcast {indices} : {indices.type} to RESULT", shape, "index")
    mask, others = b.mask(indices.sizes), b.value(indices.shape)
    operands = f"{store.name}[{store.origin}] [{indices}], {mask}, {others}"
    text = (
        f"vector.gather {operands} : {store.type}, {indices.type}, {mask.type}, RESULT into RESULT"
    )
    if b.is_scalable:
        outer = b.mask(indices.sizes)
        text = f"vector.mask {outer} {{ {text} }} : {outer.type} -> RESULT"
    b.offer(b.make(text, indices.shape))
