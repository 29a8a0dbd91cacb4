from tests.support.names import forget_classes  # noqa: F401
