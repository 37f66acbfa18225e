"""Two executor processes on this machine, reachable from it alone."""

import os
import subprocess
import sys
from pathlib import Path

import pyspark

CLUSTER = Path(__file__).resolve().parents[1]
MASTER = "local-cluster[2,1,1024]"
# Three JVMs share this machine's cores, and end too soon for the optimising compiler to pay.
JAVA_OPTIONS = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
SETTINGS = {
    "spark.driver.extraJavaOptions": JAVA_OPTIONS,
    "spark.executor.extraJavaOptions": JAVA_OPTIONS,
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.log.level": "WARN",
}
SPARK_HOME = Path(pyspark.__file__).parent
ENVIRONMENT = {
    "SPARK_HOME": str(SPARK_HOME),
    "SPARK_SCALA_VERSION": "2.13",
    "SPARK_LOCAL_IP": "127.0.0.1",
    "SPARK_LOCAL_HOSTNAME": "127.0.0.1",
    "PYSPARK_PYTHON": sys.executable,
}


def build_tilemax(directory: Path) -> Path:
    binary = directory / "tilemax"
    command = ["go", "build", "-o", str(binary), "./cmd/tilemax"]
    subprocess.run(command, cwd=CLUSTER.parent, env=os.environ | {"CGO_ENABLED": "0"}, check=True)
    return binary


def submit(*args: str | Path) -> str:
    """Run the job as a user does, and return all that it printed."""
    settings = [word for item in SETTINGS.items() for word in ("--conf", "=".join(item))]
    job = CLUSTER / "solve.py"
    done = subprocess.run(
        [SPARK_HOME / "bin/spark-submit", "--master", MASTER, *settings, job, *args],
        env=os.environ | ENVIRONMENT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    if done.returncode != 0:
        raise RuntimeError(f"the job exited with {done.returncode}:\n{done.stdout[-6000:]}")
    return done.stdout
