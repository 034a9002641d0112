"""What Numba lacks, or does slowly: bit tricks, and copying a record or a tuple."""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl, lower_builtin
from numba.extending import intrinsic, models, overload_method, register_model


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


@intrinsic
def overwrite(_typing: Any, floats: Any, values: Any) -> Any:
    """Numba's own loop over a tuple jumps through a table for every item."""

    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        first, changed = (
            context.make_array(floats)(context, builder, args[0]).data,
            cgutils.false_bit,
        )
        for index, value in enumerate(cgutils.unpack_tuple(builder, args[1])):
            place = builder.gep(first, [cgutils.int32_t(index)])
            new = context.cast(builder, value, values[index], floats.dtype)
            changed = builder.or_(changed, builder.fcmp_unordered("!=", builder.load(place), new))
            builder.store(new, place)
        return changed

    return (types.boolean(floats, values), generate) if floats.shape == (len(values),) else None
