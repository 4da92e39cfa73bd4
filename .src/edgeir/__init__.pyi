from .dialects.core.diagnostics import DiagnosticError as DiagnosticError
from .passes.manager.pass_manager import run_pipeline as run_pipeline
from .passes.reduction.reducer import reduce as reduce
from .tools.diff import diff as diff
from .tools.files import load as load
from .tools.files import save as save
from .tools.run import run as run
from .tools.weights import Weights as Weights
