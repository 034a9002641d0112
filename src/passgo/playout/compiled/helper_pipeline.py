"""A Numba pipeline for functions that only compiled code calls.

Numba optimises each function, and makes machine code of it, together with all that it calls. In a
deep tree of calls that repeats the work at every level. Here it is left to the kernel at the top.
"""

from typing import Any

from llvmlite import binding
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _LinkOnlyLibrary(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        # Numba stores a pointer in each function's environment variable, so those must exist.
        names = (each.name for each in self._final_module.global_variables)
        lines = [f'@"{name}" = common global i64 0' for name in names if "NumbaEnv" in name]
        self.codegen._add_module(binding.parse_assembly("\n".join(lines)))
        self._finalized = True


class HelperPipeline(Compiler):  # type: ignore[misc]
    def compile_extra(self, func: Any) -> Any:
        self.state.library = _LinkOnlyLibrary(self.state.targetctx.codegen(), func.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(func)
