"""In place of Arcade's own hook, which misplaces VERSION and on macOS adds an unneeded FFmpeg."""

from PyInstaller.utils.hooks import collect_data_files

hiddenimports = ["arcade.gl.backends.opengl.provider"]
datas = collect_data_files(
    "arcade",
    includes=["VERSION", "resources/system/shaders", "resources/system/gamecontrollerdb.txt"],
)
