from .options import PrintOptions as PrintOptions
from .parser import Parser as Parser
from .printer import Printer as Printer
from .quick_parser import parse_only_op as parse_only_op
from .quick_parser import parse_source as parse_source
from .quick_printer import print_op as print_op
from .quick_printer import to_text as to_text
