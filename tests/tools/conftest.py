import pytest
from pydantic import BaseModel


class Nothing(BaseModel):
    pass


@pytest.fixture
def declaring(db):
    """Forgets the tools and post-processors that a test declares. Calling it publishes one."""
    from tools.runtime import catalogue, declaring, processing

    tools, chain = dict(declaring.DECLARED), list(processing.CHAIN)

    def publish(name):
        catalogue.register_declared()
        release = catalogue.Release(published=True, profiles=["rest"])
        catalogue.release(int(catalogue.newest_declared(name).id), release)

    yield publish
    declaring.DECLARED.clear()
    declaring.DECLARED.update(tools)
    processing.CHAIN[:] = chain
