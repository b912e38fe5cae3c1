"""Makes machine code from LLVM text, keeps it in the user's cache folder, and loads it."""

import hashlib
from contextlib import ExitStack, suppress
from functools import cache
from typing import Any

import llvmlite
import llvmlite.binding as llvm
from filelock import FileLock

from playbench.files import cache_folder, write_atomically

_DIGEST_BYTES = 32
OPTIMISES = True
"""Only tests turn this off."""


def _target_machine(optimises: bool) -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(
        cpu=llvm.get_host_cpu_name(),
        features=_processor_features(),
        opt=2 * optimises,
        reloc="static" if target.name.startswith("x86") else "default",
        jit=True,
    )


def _processor_features() -> str:
    try:
        return str(llvm.get_host_cpu_features().flatten())
    except RuntimeError:  # LLVM cannot list them on every system
        return ""


def _optimise(module: Any, machine: Any) -> None:
    """Inline first, and then simplify each function once. LLVM's usual order does it again after every inlining."""
    tuning = llvm.create_pipeline_tuning_options(speed_level=2)
    inlining = llvm.create_new_module_pass_manager()
    inlining.add_sroa_pass()
    inlining.add_simplify_cfg_pass()
    inlining.add_always_inliner_pass()
    inlining.add_global_dead_code_eliminate_pass()
    inlining.add_ipsccp_pass()
    inlining.add_post_order_function_attributes_pass()
    inlining.run(module, llvm.create_pass_builder(machine, tuning))
    builder = llvm.create_pass_builder(machine, tuning)
    simplifying = builder.getFunctionPassManager()
    for function in module.functions:
        if not function.is_declaration:
            simplifying.run(function, builder)


def _machine_code(text: str, optimises: bool) -> bytes:
    machine = _target_machine(optimises)
    module = llvm.parse_assembly(text)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    if optimises:
        _optimise(module, machine)
    return bytes(machine.emit_object(module))


def _cached_machine_code(text: str, optimises: bool) -> bytes:
    """The key is the generated text itself, so no edit to any file can leave the cache stale."""
    identity = (optimises, llvmlite.__version__, llvm.get_process_triple(), llvm.get_host_cpu_name())
    key = hashlib.sha256((repr((identity, _processor_features())) + text).encode(errors="surrogatepass")).hexdigest()
    folder = cache_folder()
    path = folder / f"{key}.code"
    with ExitStack() as stack:
        with suppress(OSError):  # without a usable cache, compile every time
            folder.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(folder / f"{key}.lock"))
            stored = path.read_bytes()
            if hashlib.sha256(stored[_DIGEST_BYTES:]).digest() == stored[:_DIGEST_BYTES]:
                return stored[_DIGEST_BYTES:]
        code = _machine_code(text, optimises)
        with suppress(OSError):
            write_atomically(path, hashlib.sha256(code).digest() + code)
        return code


@cache
def load(text: str, is_draft: bool = False) -> Any:
    """An engine that holds the program. Each has its own symbols, so games in one process cannot clash.

    A draft is several times quicker to make, and slower to run.
    """
    optimises = OPTIMISES and not is_draft
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target_machine(optimises))
    engine.add_object_file(llvm.ObjectFileRef.from_data(_cached_machine_code(text, optimises)))
    engine.finalize_object()
    return engine
