"""A role for each team, and one for Control. They grant nothing by themselves."""

from megagame.core.models import Made
from megagame.core.server.guild.work import Work

ROLE = Made.Kind.ROLE


def reconcile(work: Work) -> None:
    ask, server = work.ask, work.server
    work.settle(ROLE, server.roles)
    for key, row in work.made(ROLE).items():
        if (role := server.roles.get(row.snowflake or 0)) is None:
            row.delete()
        elif not server.outranks(role):
            work.troubles.append(
                f"The role “{role.name}” is above the bot’s. In Server Settings, Roles, "
                f"drag “{server.top.name}” above it."
            )
        elif key not in work.plan.roles:
            with work.trying(f"delete the role “{role.name}”"):
                ask(ask.rest.delete_role, server.id, role.id)
                del server.roles[role.id]
                row.delete()
        elif row.asked != (name := work.plan.roles[key].name):
            with work.trying(f"rename the role “{role.name}”"):
                ask(ask.rest.edit_role, server.id, role.id, name=name)
                work.note(ROLE, key, asked=name)
    have = work.made(ROLE)
    for key, (name, colour) in work.plan.roles.items():
        if key not in have:
            with work.trying(f"make the role “{name}”"), work.making(ROLE, key, name) as row:
                role = ask(ask.rest.create_role, server.id, name=name, color=colour, hoist=True)
                row.snowflake, server.roles[role.id] = int(role.id), role
