"""What Numba lacks, or does slowly: bit tricks, copying a record, and sums of wide rows."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl, lower_builtin
from numba.extending import intrinsic, models, overload_method, register_model

#: LLVM keeps vectors of this size in registers, and takes wider ones apart.
_LANES = 16
_WORD = 64
_LONG = ir.IntType(_WORD)


class _Bits(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("bits", types.int64)


@register_model(_Bits)
class _BitsModel(models.StructModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, [("left", types.EphemeralPointer(types.int64))])


@intrinsic
def bits(_typing: Any, _mask: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        iterator = context.make_helper(builder, signature.return_type)
        iterator.left = cgutils.alloca_once_value(builder, args[0])
        return iterator._getvalue()

    return _Bits()(types.int64), generate


@lower_builtin("iternext", _Bits)
@iternext_impl(RefType.UNTRACKED)
def _next_bit(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    place = context.make_helper(builder, signature.args[0], args[0]).left
    left = builder.load(place)
    result.set_valid(builder.icmp_signed("!=", left, left.type(0)))
    result.yield_(builder.cttz(left, cgutils.false_bit))
    builder.store(builder.and_(left, builder.sub(left, left.type(1))), place)


@intrinsic
def first_bit(_typing: Any, _mask: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.false_bit)

    return types.int64(types.int64), generate


@intrinsic
def _count_bits(_typing: Any, _mask: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.ctpop(args[0])

    return types.int64(types.int64), generate


@overload_method(types.Integer, "bit_count")
def _bit_count(mask):  # type: ignore[no-untyped-def]  # noqa: ANN001, ANN202, ARG001
    # Numba wants this signature to equal the lambda's, annotations included.
    return lambda mask: _count_bits(mask)  # noqa: PLW0108


@intrinsic
def copy_into(_typing: Any, target: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        size = context.get_constant(types.intp, target.size)
        cgutils.raw_memcpy(builder, args[0], args[1], size, 1)
        return context.get_dummy_value()

    return (types.void(target, source), generate) if target == source else None


def _nonzero(builder: Any, floats: Any, count: int) -> Any:
    """A bit for each of so many floats that is not 0."""
    vector = ir.VectorType(ir.FloatType(), count)
    values = builder.load(builder.bitcast(floats, vector.as_pointer()), align=4)
    found = builder.fcmp_unordered("!=", values, ir.Constant(vector, None))
    return builder.zext(builder.bitcast(found, ir.IntType(count)), _LONG)


@intrinsic
def add_rows(_typing: Any, total: Any, rows: Any, factors: Any) -> Any:
    """`total += factors @ rows`, for float32 fields of a record.

    The total stays in registers, and the rows whose factor is 0, which most are, are skipped.
    """
    count, width = rows.shape
    vector = ir.VectorType(ir.FloatType(), _LANES)
    everywhere = ir.Constant(ir.VectorType(ir.IntType(32), _LANES), None)

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        def vectors(start: Any) -> list[Any]:
            first = builder.bitcast(start, vector.as_pointer())
            return [builder.gep(first, [cgutils.int32_t(n)]) for n in range(width // _LANES)]

        to, matrix, weights = (
            context.make_array(kind)(context, builder, value).data
            for kind, value in zip(signature.args, args, strict=True)
        )
        sums = [cgutils.alloca_once_value(builder, builder.load(at, align=4)) for at in vectors(to)]
        for first in range(0, count, _WORD):
            mask = _nonzero(
                builder, builder.gep(weights, [_LONG(first)]), min(_WORD, count - first)
            )
            left = cgutils.alloca_once_value(builder, mask)
            with cgutils.for_range(builder, builder.ctpop(mask)):
                rest = builder.load(left)
                builder.store(builder.and_(rest, builder.sub(rest, _LONG(1))), left)
                index = builder.add(builder.cttz(rest, cgutils.true_bit), _LONG(first))
                one = builder.load(builder.gep(weights, [index]), align=4)
                one = builder.insert_element(ir.Constant(vector, None), one, cgutils.int32_t(0))
                factor = builder.shuffle_vector(one, one, everywhere)
                row = builder.gep(matrix, [builder.mul(index, _LONG(width))])
                for running, at in zip(sums, vectors(row), strict=True):
                    scaled = builder.fmul(builder.load(at, align=4), factor, flags=["fast"])
                    added = builder.fadd(builder.load(running), scaled, flags=["fast"])
                    builder.store(added, running)
        for running, at in zip(sums, vectors(to), strict=True):
            builder.store(builder.load(running), at, align=4)
        return context.get_dummy_value()

    return (types.void(total, rows, factors), generate) if width % _LANES == 0 else None
