package dev.braid.testkit.server;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** The {@code ./servers} command: starts the test servers and leaves them running, for people and for tests to use. */
public final class ServersCommand {
    private ServersCommand() {}

    public static void main(String[] arguments) throws IOException {
        List<String> names = Arrays.stream(arguments).skip(1).distinct().toList();
        List<ServerKind> kinds = Arrays.stream(ServerKind.values())
                .filter(kind -> names.isEmpty() || names.contains(kind.toString()))
                .toList();
        String action = arguments.length == 0 ? "" : arguments[0];
        boolean understood = action.equals("start")
                ? !names.isEmpty()
                : List.of("stop", "status").contains(action);
        if (!understood || kinds.size() < names.size()) {
            System.err.println("Usage: ./servers start NAME.. | stop [NAME..] | status [NAME..]");
            System.err.println("Names: " + Arrays.toString(ServerKind.values()));
            System.exit(2);
        }
        for (ServerKind kind : kinds) {
            StandingServer standing = new StandingServer(kind);
            if (action.equals("start")) {
                standing.start();
            } else if (action.equals("stop")) {
                standing.stop();
            }
            System.out.printf(
                    "%-11s%s%n",
                    kind, standing.find().map(ServersCommand::describe).orElse("stopped"));
        }
    }

    private static String describe(TestServer server) {
        TestDatabase admin = server.admin();
        return admin.url() + "  user " + admin.user()
                + (admin.password().isEmpty() ? "" : "  password " + admin.password());
    }
}
