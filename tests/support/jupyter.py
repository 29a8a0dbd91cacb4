"""Jupyter for tests: a kernel of this very Python, and JupyterLab on loopback, which calls nowhere else."""

import json
import secrets
import sys
from contextlib import contextmanager
from pathlib import Path

import kernelscope
from tests.support.browser import serve

KERNEL = "kernelscope-tests"
_USER_SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


def jupyter_environment(folder):
    """Variables that keep Jupyter's files in `folder`, with a kernel on the copy under test."""
    home = Path(kernelscope.__file__).resolve().parents[1]
    spec = {
        "argv": [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"],
        "display_name": "Python",
        "language": "python",
        "env": {"PYTHONPATH": "" if home.name == "site-packages" else str(home)},
    }
    _write(folder / "data" / "kernels" / KERNEL / "kernel.json", spec)
    for plugin, settings in _USER_SETTINGS.items():
        _write(folder / "config" / "lab" / "user-settings" / f"{plugin}.jupyterlab-settings", settings)
    places = {"JUPYTER_DATA_DIR": "data", "JUPYTER_CONFIG_DIR": "config", "JUPYTER_RUNTIME_DIR": "runtime"}
    return {name: str(folder / place) for name, place in (places | {"IPYTHONDIR": "ipython"}).items()}


@contextmanager
def jupyterlab(folder):
    """Serve the notebooks in `folder`. Yields the server and its token."""
    token = secrets.token_hex(16)
    options = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.port": "{port}",
        "ServerApp.port_retries": 0,
        "ServerApp.allow_root": True,
        "ServerApp.terminals_enabled": False,
        "IdentityProvider.token": token,
        "LanguageServerManager.autodetect": False,
        "LabApp.open_browser": False,
        "LabApp.expose_app_in_browser": True,
        "LabApp.news_url": None,
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.extension_manager": "readonly",
    }
    command = [sys.executable, "-m", "jupyterlab", *(f"--{name}={value}" for name, value in options.items())]
    with serve(command, cwd=folder, **jupyter_environment(folder / ".jupyter")) as server:
        try:
            yield server, token
        finally:
            server.process.terminate()  # so that it ends its kernels
            server.process.wait(30)


def _write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content))
