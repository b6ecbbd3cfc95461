"""`winded install` on Windows, where the Foundry in use may be a portable build."""

import json

import pytest

from winded_bridge.errors import UserError
from winded_bridge.installer import module, portable


def make_data(folder, last_opened_by):
    (world := folder / "Data/worlds/ford").mkdir(parents=True)
    (world / "world.json").write_text(json.dumps({"id": "ford", "coreVersion": last_opened_by}))
    return folder / "Data"


def make_portable(folder):
    (folder / "App/resources/app").mkdir(parents=True)
    return make_data(folder, "13.351")


def found(home, current=None, **environ):
    places = [place for place in portable.usual_places(home, current or home) if place.is_relative_to(home)]
    return module.find_data_on_windows(module.default_folders("win32", home, {}), environ, places)


@pytest.mark.parametrize("where", ["Downloads/FoundryVTT-WindowsPortable-13.351", "OneDrive/Desktop/foundry/v13"])
def test_a_portable_build_is_found_with_or_without_an_old_default_folder(tmp_path, where):
    data = make_portable(tmp_path / where)
    assert found(tmp_path) == data
    make_data(tmp_path / "AppData/Local/FoundryVTT", "12.331")
    assert found(tmp_path) == data


def test_the_build_in_whose_folder_the_command_runs_is_found_under_any_name(tmp_path):
    data = make_portable(tmp_path / "tabletop")
    assert found(tmp_path, current=data / "worlds") == data


def test_an_old_default_folder_is_never_taken_for_the_one_in_use(tmp_path):
    make_data(tmp_path / "AppData/Local/FoundryVTT", "12.331")
    with pytest.raises(UserError, match=r"too old for Winded .* Pass --data-path"):
        found(tmp_path)


def test_of_two_in_use_neither_is_guessed(tmp_path):
    installed = make_data(tmp_path / "AppData/Local/FoundryVTT", "13.351")
    assert found(tmp_path) == installed
    data = make_portable(tmp_path / "Desktop/Foundry")
    with pytest.raises(UserError, match="more than one Foundry") as refusal:
        found(tmp_path)
    assert str(installed) in str(refusal.value)
    assert found(tmp_path, FOUNDRY_VTT_DATA_PATH=str(data.parent)) == data
