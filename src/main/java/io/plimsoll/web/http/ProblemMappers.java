package io.plimsoll.web.http;

import io.plimsoll.decode.document.InputTooLargeException;
import io.plimsoll.decode.document.InvalidInputException;
import io.plimsoll.model.RefusedException;
import io.plimsoll.service.query.NoAnswerException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Turns every failure of a resource into a {@link Problem}. */
final class ProblemMappers {
    private static final Logger LOG = Logger.getLogger(ProblemMappers.class);

    @ServerExceptionMapper
    Response problem(ProblemException failure) {
        return failure.problem().toResponse().build();
    }

    @ServerExceptionMapper
    Response noAnswer(NoAnswerException failure) {
        String detail = String.valueOf(failure.getMessage());
        return switch (failure.reason()) {
            case AMBIGUOUS -> respond(400, detail);
            case NOT_FOUND -> respond(404, detail);
            case WRONG_STATE -> respond(409, detail);
            case TOO_LARGE -> respond(413, detail);
            case BUSY -> respond(429, detail);
            case NOT_SYNCED -> unavailable("NotSynced", detail);
            case OUT_OF_TIME -> unavailable("OutOfTime", detail);
            case HEAP_FULL -> unavailable("HeapFull", detail);
        };
    }

    @ServerExceptionMapper
    Response invalid(InvalidInputException failure) {
        return respond(failure instanceof InputTooLargeException ? 413 : 400, String.valueOf(failure.getMessage()));
    }

    @ServerExceptionMapper
    Response refused(RefusedException failure) {
        return respond(422, String.valueOf(failure.getMessage()));
    }

    @ServerExceptionMapper
    Response unmatched(WebApplicationException failure) {
        int status = failure.getResponse().getStatus();
        return respond(
                status,
                switch (status) {
                    case 404 -> "There is no such route. /q/openapi lists the routes.";
                    case 405 -> "This route does not take that method. /q/openapi lists the methods of each route.";
                    case 406 ->
                        "The Accept header allows none of this route's media types, such as application/json. /q/openapi lists them.";
                    default -> "The request line or the headers cannot be read.";
                });
    }

    @ServerExceptionMapper
    Response unexpected(Exception failure) {
        LOG.error("A request failed", failure);
        return respond(500, "This is an internal error in Plimsoll. Its log has the details.");
    }

    private static Response unavailable(String code, String detail) {
        return Problem.of(503, detail).withCode(code).toResponse().build();
    }

    private static Response respond(int status, String detail) {
        return Problem.of(status, detail).toResponse().build();
    }
}
