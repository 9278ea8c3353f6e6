# @title Set-up: run this cell first. It finds the course's `helpers` package.
def set_up_course(zip_address: str) -> None:
    import importlib.util
    import io
    import sys
    import urllib.request
    import zipfile
    from pathlib import Path

    # Other packages are called `helpers` too. This file tells ours from theirs.
    marker = "helpers/locations.py"
    spec = importlib.util.find_spec("helpers")
    if spec and spec.origin and Path(spec.origin).with_name("locations.py").is_file():
        return

    def copies() -> list[Path]:
        return [*Path.cwd().parent.glob(marker), *Path.cwd().glob(f"course/**/{marker}")]

    if not copies():
        try:
            from google.colab import files
        except ImportError:
            raise RuntimeError(
                "Keep this lesson in the course's notebooks folder, or install the course as its "
                "README says. Do not `pip install helpers`: that is somebody else's package."
            ) from None
        if zip_address:
            try:
                with urllib.request.urlopen(zip_address, timeout=30) as reply:
                    received = [reply.read()]
            except Exception as error:
                raise RuntimeError(f"Could not download {zip_address}. Try again.") from error
        else:
            print("Choose the course's zip file, such as regression-course.zip.")
            received = list(files.upload().values())
        for archive in map(zipfile.ZipFile, filter(zipfile.is_zipfile, map(io.BytesIO, received))):
            names = archive.namelist()
            if any(name.endswith(marker) for name in names) and not archive.testzip():
                archive.extractall("course", [n for n in names if not Path("course", n).exists()])
    if not copies():
        raise RuntimeError("The course's zip file did not arrive. Run this cell again.")

    sys.path.insert(0, str(copies()[0].parents[1]))
    for name in [name for name in sys.modules if name.split(".")[0] == "helpers"]:
        del sys.modules[name]


set_up_course(
    zip_address="",
)
