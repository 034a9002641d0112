"""Sums of rows of float32, as vector instructions. Numba would unroll such short loops instead.

The first row of each must be a field of a record, whose width is a multiple of `_LANES`. The
others are at least as wide.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

#: LLVM keeps vectors of this size in registers, and takes wider ones apart.
_LANES = 16
_VECTOR = ir.VectorType(ir.FloatType(), _LANES)
_ZEROS = ir.Constant(_VECTOR, None)
_WORD = 64
_LONG = ir.IntType(_WORD)
_FAST = ["fast"]


def _starts(context: Any, builder: Any, signature: Any, args: Any) -> list[Any]:
    """Where the data of each array among the arguments begins."""
    return [
        context.make_array(kind)(context, builder, value).data
        for kind, value in zip(signature.args, args, strict=True)
        if isinstance(kind, types.Array)
    ]


def _places(builder: Any, start: Any, width: int) -> list[Any]:
    assert width % _LANES == 0
    first = builder.bitcast(start, _VECTOR.as_pointer())
    return [builder.gep(first, [cgutils.int32_t(n)]) for n in range(width // _LANES)]


def _load(builder: Any, start: Any, width: int) -> list[Any]:
    return [builder.load(place, align=4) for place in _places(builder, start, width)]


def _store(builder: Any, start: Any, vectors: list[Any]) -> None:
    for place, vector in zip(_places(builder, start, len(vectors) * _LANES), vectors, strict=True):
        builder.store(vector, place, align=4)


def _in_every_lane(builder: Any, number: Any) -> Any:
    one = builder.insert_element(_ZEROS, number, cgutils.int32_t(0))
    return builder.shuffle_vector(
        one, one, ir.Constant(ir.VectorType(ir.IntType(32), _LANES), None)
    )


def _plus_scaled(builder: Any, vector: Any, other: Any, factor: Any) -> Any:
    return builder.fadd(vector, builder.fmul(other, factor, flags=_FAST), flags=_FAST)


def _rectified(builder: Any, vector: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", vector, _ZEROS), vector, _ZEROS)


def _nonzero(builder: Any, floats: Any, count: int) -> Any:
    """A bit for each of so many floats that is not 0."""
    vector = ir.VectorType(ir.FloatType(), count)
    values = builder.load(builder.bitcast(floats, vector.as_pointer()), align=4)
    found = builder.fcmp_unordered("!=", values, ir.Constant(vector, None))
    return builder.zext(builder.bitcast(found, ir.IntType(count)), _LONG)


@intrinsic  # type: ignore[untyped-decorator]
def add_row(_typing: Any, total: Any, start: Any, row: Any, _factor: Any) -> Any:
    """`total = start + factor * row`"""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        to, *rows = _starts(context, builder, signature, args)
        pairs = zip(*(_load(builder, each, total.shape[0]) for each in rows), strict=True)
        factor = _in_every_lane(builder, args[3])
        _store(builder, to, [_plus_scaled(builder, one, other, factor) for one, other in pairs])
        return context.get_dummy_value()

    return types.void(total, start, row, types.float32), generate


@intrinsic  # type: ignore[untyped-decorator]
def rectify(_typing: Any, result: Any, row: Any) -> Any:
    """`result = maximum(row, 0)`"""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        to, source = _starts(context, builder, signature, args)
        vectors = _load(builder, source, result.shape[0])
        _store(builder, to, [_rectified(builder, vector) for vector in vectors])
        return context.get_dummy_value()

    return types.void(result, row), generate


@intrinsic  # type: ignore[untyped-decorator]
def rectified_dot(_typing: Any, row: Any, weights: Any) -> Any:
    """`maximum(row, 0) @ weights`"""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        rows, sums = _starts(context, builder, signature, args), _ZEROS
        for vector, weight in zip(*(_load(builder, at, row.shape[0]) for at in rows), strict=True):
            sums = _plus_scaled(builder, sums, _rectified(builder, vector), weight)
        kind = ir.FunctionType(ir.FloatType(), [ir.FloatType(), _VECTOR])
        name = f"llvm.vector.reduce.fadd.v{_LANES}f32"
        add_up = cgutils.get_or_insert_function(builder.module, kind, name)
        return builder.call(add_up, [ir.FloatType()(0), sums], fastmath=_FAST)

    return types.float32(row, weights), generate


@intrinsic  # type: ignore[untyped-decorator]
def add_rows(_typing: Any, total: Any, start: Any, rows: Any, factors: Any) -> Any:
    """`total = start + factors @ rows`

    The total stays in registers, and the rows whose factor is 0, which most are, are skipped.
    """
    count, width = rows.shape

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        to, source, matrix, weights = _starts(context, builder, signature, args)
        sums = [cgutils.alloca_once_value(builder, each) for each in _load(builder, source, width)]
        for first in range(0, count, _WORD):
            part = builder.gep(weights, [_LONG(first)])
            mask = _nonzero(builder, part, min(_WORD, count - first))
            left = cgutils.alloca_once_value(builder, mask)
            with cgutils.for_range(builder, builder.ctpop(mask)):
                rest = builder.load(left)
                builder.store(builder.and_(rest, builder.sub(rest, _LONG(1))), left)
                index = builder.add(builder.cttz(rest, cgutils.true_bit), _LONG(first))
                factor = _in_every_lane(
                    builder, builder.load(builder.gep(weights, [index]), align=4)
                )
                row = builder.gep(matrix, [builder.mul(index, _LONG(width))])
                for running, vector in zip(sums, _load(builder, row, width), strict=True):
                    added = _plus_scaled(builder, builder.load(running), vector, factor)
                    builder.store(added, running)
        _store(builder, to, [builder.load(running) for running in sums])
        return context.get_dummy_value()

    return types.void(total, start, rows, factors), generate
