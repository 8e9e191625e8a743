package dev.braid.access;

import dev.braid.spi.data.BraidException;
import dev.braid.spi.data.ErrorCode;
import dev.braid.sql.Cursor;
import dev.braid.sql.Lexer;
import dev.braid.sql.Token;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The rules of a file of {@code GRANT privileges ON catalog.database.table TO users} statements. */
record Grants(List<Grant> grants) implements AccessControl {
    private static final String EVERYONE = "*";

    record Grant(List<Privilege> privileges, Resource scope, List<String> users) {
        boolean isFor(String user) {
            return users.contains(user) || users.contains(EVERYONE);
        }
    }

    static Grants read(Path file) {
        try {
            Cursor in = new Cursor(Lexer.tokens(Files.readString(file)));
            List<Grant> grants = new ArrayList<>();
            while (!in.atEnd()) {
                if (!in.accept(";")) {
                    grants.add(grant(in));
                }
            }
            return new Grants(grants);
        } catch (IOException e) {
            throw new BraidException(ErrorCode.STORAGE_ERROR, "Cannot read the rules file " + file + ": " + e, e);
        } catch (BraidException e) {
            throw e.in("Rules file " + file);
        }
    }

    @Override
    public boolean allows(String user, Privilege privilege, Resource resource) {
        return grants.stream()
                .anyMatch(grant ->
                        grant.isFor(user) && grant.privileges.contains(privilege) && grant.scope.contains(resource));
    }

    @Override
    public boolean reveals(String user, Resource resource) {
        return grants.stream()
                .anyMatch(grant ->
                        grant.isFor(user) && (grant.scope.contains(resource) || resource.contains(grant.scope)));
    }

    private static Grant grant(Cursor in) {
        in.expect("GRANT");
        List<Privilege> privileges = in.accept("ALL") ? List.of(Privilege.values()) : in.list(() -> privilege(in));
        in.expect("ON");
        Resource scope = scope(in);
        in.expect("TO");
        List<String> users = in.list(() -> in.accept(EVERYONE)
                ? EVERYONE
                : in.take("a user, or *", Token.Type.WORD, Token.Type.QUOTED_NAME, Token.Type.STRING));
        return new Grant(privileges, scope, users);
    }

    private static Privilege privilege(Cursor in) {
        for (Privilege privilege : Privilege.values()) {
            if (in.acceptAny(privilege.name(), privilege + "_PRIV")) {
                return privilege;
            }
        }
        throw in.expected("SELECT, LOAD, ADMIN or ALL");
    }

    private static Resource scope(Cursor in) {
        List<String> path = new ArrayList<>();
        for (int level = 0; level < 3; level++) {
            if (level > 0) {
                in.expect(".");
            }
            if (path.size() < level) {
                in.expect("*");
            } else if (!in.accept("*")) {
                path.add(in.name("a name, or *"));
            }
        }
        return new Resource(path);
    }
}
