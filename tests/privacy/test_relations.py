"""Every relation to a player has been thought about, for a download and for a deletion."""

from boardgames.accounts.models import User
from boardgames.privacy import merging, relations, sections

RELATIONS = {
    (relation.related_model, relation.field.name)
    for relation in User._meta.get_fields(include_hidden=True)
    # A many-to-many relation is here too, as the key of its table.
    if relation.auto_created and (relation.one_to_many or relation.one_to_one)
}


def test_each_relation_is_exported_or_deliberately_left_out():
    exported = {(s.model, s.owner) for s in sections.SECTIONS.values() if "__" not in s.owner}
    assert exported | sections.LEFT_OUT.keys() == RELATIONS
    assert exported.isdisjoint(sections.LEFT_OUT)


def test_each_relation_is_erased_or_deliberately_kept():
    listed = [*relations.DELETED, *relations.CLEARED, *relations.KEPT]
    assert set(listed) == RELATIONS
    assert len(listed) == len(RELATIONS)


def test_each_column_of_a_player_is_exported_or_deliberately_left_out():
    secrets = {"password", "session_salt", "reset_salt"}
    left_out = {"id", "folded_name", "name_skeleton", "deleted_at", "owner", *secrets}
    assert {column.name for column in User._meta.concrete_fields} == {*sections.ACCOUNT, *left_out}


def test_each_relation_is_handed_over_by_a_merge_or_deliberately_left_behind():
    groups = [*merging.STEPS.values(), *merging.LEFT_BEHIND.values()]
    listed = [relation for group in groups for relation in group]
    assert set(listed) == RELATIONS
    assert len(listed) == len(RELATIONS)
