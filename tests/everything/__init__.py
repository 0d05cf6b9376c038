from importlib import import_module
from pkgutil import iter_modules


def import_all(package):
    for module in iter_modules(package.__path__):
        import_module(f"{package.__name__}.{module.name}")
