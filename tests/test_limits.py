from channels.testing import HttpCommunicator

from schoolgames.asgi import application


async def test_a_huge_request_is_refused_before_any_view_sees_it():
    request = HttpCommunicator(application, "POST", "/card/", body=bytes(16 * 2**20 + 1))
    response = await request.get_response(timeout=5)
    assert (response["status"], b"16 MB" in response["body"]) == (413, True)
