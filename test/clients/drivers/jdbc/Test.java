import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

final class Test {
    static List<String> column(PreparedStatement statement) throws SQLException {
        List<String> values = new ArrayList<>();
        try (ResultSet rows = statement.executeQuery()) {
            while (rows.next()) values.add(rows.getString(1));
        }
        return values;
    }

    static void check(Connection conn) throws SQLException {
        String oldId = "01GV5PA9EQG7D82Q3Y4PKBZSYV";
        UUID oldUuid = UUID.fromString("0186cb65-25d7-81da-815c-7e25a6bfe7db");
        OffsetDateTime since = OffsetDateTime.now().minusHours(1);

        String horizon = column(conn.prepareStatement("CALL id_horizon('orders', gen_ulid())")).get(0);
        var user = conn.prepareStatement("SELECT id FROM users WHERE id = ?");
        user.setString(1, "user_01gv5pa9eqg7d82q3y4pkbzsyv");
        if (horizon.compareTo(oldId) <= 0 || column(user).size() != 1) throw new AssertionError(horizon);

        var insert = conn.prepareStatement("INSERT INTO orders (parent) VALUES (?) RETURNING id");
        insert.setNull(1, Types.VARCHAR);
        String newId = column(insert).get(0);

        var lookup = conn.prepareStatement("SELECT id FROM orders WHERE id = ?");
        lookup.setString(1, newId);
        var byString = column(lookup);
        lookup.setObject(1, oldUuid);
        var byUuid = column(lookup);

        var inList = conn.prepareStatement("SELECT id FROM orders WHERE id = ANY(?) ORDER BY id");
        inList.setArray(1, conn.createArrayOf("text", new String[] {oldId, newId}));
        var byList = column(inList);

        var filter = conn.prepareStatement("SELECT id FROM orders WHERE id >= ?::timestamptz");
        filter.setObject(1, since);
        var recent = column(filter);

        var found = List.of(byString, byUuid, byList, recent);
        var expected = List.of(List.of(newId), List.of(oldId), List.of(oldId, newId), List.of(newId));
        if (!found.equals(expected)) throw new AssertionError(found);
    }

    public static void main(String[] arguments) throws SQLException {
        String url = "jdbc:postgresql://127.0.0.1:" + System.getenv("PGPORT") + "/shop";
        // A threshold of -1 prepares at once, and uses binary for the types that the driver knows.
        for (String options : List.of("?binaryTransfer=false", "?prepareThreshold=-1")) {
            try (var conn = DriverManager.getConnection(url + options, "shop", System.getenv("PGPASSWORD"))) {
                conn.setAutoCommit(false);
                check(conn);
                conn.rollback();
            }
        }
        try (var conn = DriverManager.getConnection(url, "shop", System.getenv("PGPASSWORD"))) {
            var expire = conn.prepareStatement("CALL id_expire('events', keep => ?::interval)");
            expire.setString(1, "10 days");
            if (!column(expire).equals(List.of("90"))) throw new AssertionError("id_expire");
        }
    }
}
