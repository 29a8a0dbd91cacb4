"""Mercer and Binet-Cauchy kernels on numpy.

The public interface is the names in `__all__`, each listed by the folder that defines it.
"""

from kernels import analysis, core, graphs, matrices, regression, series, sets, strings, systems, vectors
from kernels.analysis import *  # noqa: F403
from kernels.core import *  # noqa: F403
from kernels.graphs import *  # noqa: F403
from kernels.matrices import *  # noqa: F403
from kernels.regression import *  # noqa: F403
from kernels.series import *  # noqa: F403
from kernels.sets import *  # noqa: F403
from kernels.strings import *  # noqa: F403
from kernels.systems import *  # noqa: F403
from kernels.vectors import *  # noqa: F403

__all__ = []
__all__ += core.__all__
__all__ += vectors.__all__
__all__ += matrices.__all__
__all__ += systems.__all__
__all__ += sets.__all__
__all__ += series.__all__
__all__ += graphs.__all__
__all__ += strings.__all__
__all__ += regression.__all__
__all__ += analysis.__all__
