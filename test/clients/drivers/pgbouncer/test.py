"""Both calls through PgBouncer in transaction mode, which changes servers between statements."""

import os
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg

directory = Path(tempfile.mkdtemp(dir=os.environ["SCRATCH"]))
directory.chmod(0o777)
(directory / "pgbouncer.ini").write_text(f"""
[databases]
shop = host={os.environ["PGHOST"]} port={os.environ["PGPORT"]} user=shop
[pgbouncer]
unix_socket_dir = {directory}
listen_port = 6432
auth_type = any
pool_mode = transaction
server_round_robin = 1
""")
user = ["--user=nobody"] if os.geteuid() == 0 else []
bouncer = subprocess.Popen(["/usr/sbin/pgbouncer", "--quiet", *user, directory / "pgbouncer.ini"])


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def connect(**options):
    return psycopg.connect(host=str(directory), port=6432, prepare_threshold=None, **options)


def follow():
    reader = connect(autocommit=True)
    (horizon,) = reader.execute("CALL id_horizon('orders', gen_ulid())").fetchone()
    return reader.execute("SELECT sum(total) FROM orders WHERE id < %s", [horizon]).fetchone()


try:
    wait_until((directory / ".s.PGSQL.6432").exists)
    watcher = connect(autocommit=True)
    with ThreadPoolExecutor() as pool, connect() as writer:
        writer.execute("INSERT INTO orders (total) VALUES (2)")
        rows = pool.submit(follow)
        wait_until(lambda: watcher.execute("SELECT FROM pg_locks WHERE NOT granted").rowcount)
    assert rows.result() == (3,)
    assert watcher.execute("CALL id_expire('events', keep => '10 days')").fetchone() == (90, True)
finally:
    bouncer.terminate()
    bouncer.wait()
