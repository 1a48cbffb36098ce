"""A type for kernels: one double in each of `WIDTH` lanes, kept in the processor's registers.

Numba would leave a loop over so few lanes to memory and to chance. LLVM lowers this type to
whichever vector instructions the machine has. Nothing here can be called outside a kernel.
"""

# mypy: allow-untyped-calls

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from odds.batch.lanes.tables import WIDTH

_DOUBLES = ir.VectorType(ir.DoubleType(), WIDTH)
_ZEROS, _ONES = (ir.Constant(_DOUBLES, [number] * WIDTH) for number in (0.0, 1.0))


class _Lanes(types.Type):
    pass


_LANES = _Lanes("lanes")
register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _DOUBLES))


def _row(context: Any, builder: Any, signature: Any, given: Any) -> Any:
    """The address of a row of a C-ordered array `[row, lane]`."""
    array, row = signature.args[:2]
    vector = ir.VectorType(context.get_data_type(array.dtype), WIDTH)
    start = context.make_array(array)(context, builder, given[0]).data
    place = context.cast(builder, given[1], row, types.intp)
    return builder.gep(builder.bitcast(start, vector.as_pointer()), [place], source_etype=vector)


def _load(_: Any, array: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        vector = ir.VectorType(context.get_data_type(array.dtype), WIDTH)
        found = builder.load(_row(context, builder, signature, given), align=1, typ=vector)
        return found if array.dtype == types.float64 else builder.sitofp(found, _DOUBLES)

    return (_LANES(array, row), emit) if array.layout == "C" else None


def _store(_: Any, array: Any, row: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, given: Any) -> None:
        vector = ir.VectorType(context.get_data_type(array.dtype), WIDTH)
        kept = given[2] if array.dtype == types.float64 else builder.fptosi(given[2], vector)
        builder.store(kept, _row(context, builder, signature, given), align=1)

    return (types.none(array, row, lanes), emit) if array.layout == "C" else None


def _unary(emit: Callable[..., Any], given: Any = _LANES, result: Any = _LANES) -> Any:
    def typed(_: Any, one: Any) -> Any:
        return result(given), lambda _, builder, __, values: emit(builder, *values)

    return intrinsic(typed)


def _binary(emit: Callable[..., Any]) -> Any:
    def typed(_: Any, one: Any, other: Any) -> Any:
        return _LANES(_LANES, _LANES), lambda _, builder, __, values: emit(builder, *values)

    return intrinsic(typed)


def _define(operators: list[Any], emit: Callable[..., Any]) -> None:
    def typed(one: Any, other: Any) -> Any:
        return _LANES if one == other == _LANES else None

    for each in operators:
        type_callable(each)(lambda _: typed)
        lower_builtin(each, _Lanes, _Lanes)(lambda _, builder, __, both: emit(builder, *both))


def _everywhere(builder: Any, number: Any) -> Any:
    first = builder.insert_element(_ZEROS, number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, _ZEROS, ir.VectorType(ir.IntType(32), WIDTH)(None))


def _nearest(builder: Any, lanes: Any) -> Any:
    shape, name = ir.FunctionType(_DOUBLES, [_DOUBLES]), f"llvm.rint.v{WIDTH}f64"
    return builder.call(cgutils.get_or_insert_function(builder.module, shape, name), [lanes])


def _anywhere(builder: Any, lanes: Any) -> Any:
    bits = builder.bitcast(builder.fcmp_unordered("!=", lanes, _ZEROS), ir.IntType(WIDTH))
    return builder.icmp_unsigned("!=", bits, bits.type(0))


def _test(sign: str) -> Callable[..., Any]:
    return lambda builder, *both: builder.select(builder.fcmp_ordered(sign, *both), _ONES, _ZEROS)


def _pick(sign: str) -> Callable[..., Any]:
    return lambda builder, *both: builder.select(builder.fcmp_ordered(sign, *both), *both)


_FUSED = ["contract"]
_define([operator.add, operator.iadd], lambda builder, *both: builder.fadd(*both, flags=_FUSED))
_define([operator.sub], lambda builder, *both: builder.fsub(*both, flags=_FUSED))
_define([operator.mul], lambda builder, *both: builder.fmul(*both, flags=_FUSED))

load: Any = intrinsic(_load)
store: Any = intrinsic(_store)
everywhere = _unary(_everywhere, given=types.float64)
anywhere = _unary(_anywhere, result=types.boolean)
nearest = _unary(_nearest)
above, equal = _binary(_test(">")), _binary(_test("=="))
"""1 in the lanes where it holds, and 0 in the others."""
greater, lesser = _binary(_pick(">")), _binary(_pick("<"))
