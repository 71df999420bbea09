import socket

from click.testing import CliRunner

from gradients_that_work.command import main
from gradients_that_work.workspace import refresh


def test_build_does_not_empty_a_folder_of_other_files(tmp_path):
    (tmp_path / "thesis.tex").write_text("Three years")
    result = CliRunner().invoke(main, ["build", "--site-dir", str(tmp_path)])
    assert result.exit_code == 1
    assert "would delete them" in result.output
    assert (tmp_path / "thesis.tex").read_text() == "Three years"


def test_serve_names_a_busy_port_before_it_builds():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        result = CliRunner().invoke(main, ["serve", "--port", str(port)])
    assert result.exit_code == 1
    assert f"Port {port}: Address already in use" in result.output


def test_an_upgrade_replaces_the_sources_and_keeps_the_downloads(tmp_path):
    docs, copy = tmp_path / "docs", tmp_path / "copy"
    docs.mkdir()
    (docs / "old.md").write_text("A lesson")
    refresh(copy, [docs])
    (copy / "node_modules").mkdir()
    (docs / "old.md").rename(docs / "new.md")
    refresh(copy, [docs])
    assert [file.name for file in (copy / "docs").iterdir()] == ["new.md"]
    assert (copy / "node_modules").exists()


def test_unchanged_sources_are_left_alone(tmp_path):
    config, copy = tmp_path / "mkdocs.yml", tmp_path / "copy"
    config.write_text("site_name: A")
    refresh(copy, [config])
    (copy / "mkdocs.yml").write_text("site_name: Mine")
    refresh(copy, [config])
    assert (copy / "mkdocs.yml").read_text() == "site_name: Mine"
