package io.github.flakeline;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.flakeline.jackson.JsonId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

/** Each test runs on Jackson 2 and 3, which find their modules as Spring Boot has them do. */
class JsonIdTest {
  private static final ObjectMapper TWO = new ObjectMapper().findAndRegisterModules();
  private static final JsonMapper THREE = JsonMapper.builder().findAndAddModules().build();

  record Reply(@JsonId long id, @JsonId Long parent, @JsonId List<Long> others, long count) {}

  record Primitives(@JsonId long[] ids) {}

  record Held(@JsonId Optional<Long> one, @JsonId Map<String, Long> named, @JsonId Set<Long> set) {}

  static final class Bean {
    @JsonId private Long id;

    public Long getId() {
      return id;
    }

    public void setId(Long id) {
      this.id = id;
    }
  }

  private static String write(int version, Object value) throws Exception {
    return version == 2 ? TWO.writeValueAsString(value) : THREE.writeValueAsString(value);
  }

  private static <T> T read(int version, String json, Class<T> type) throws Exception {
    return version == 2 ? TWO.readValue(json, type) : THREE.readValue(json, type);
  }

  private static void assertRefused(String reason, Executable call) {
    Exception error = assertThrows(Exception.class, call);
    assertTrue(error.getClass().getName().contains("jackson"), error::toString);
    assertTrue(error.getMessage().contains(reason), error::toString);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void onlyMarkedPropertiesAreUnsignedStrings(int version) throws Exception {
    var reply = new Reply(Support.X, null, List.of(-1L), 7);
    String json =
        """
        {"id":"1896789227446759429","parent":null,"others":["18446744073709551615"],"count":7}""";
    assertEquals(json, write(version, reply));
    assertEquals(reply, read(version, json, Reply.class));
    String bean = "{\"id\":\"18446744073709551615\"}";
    assertEquals(bean, write(version, read(version, bean, Bean.class)));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void numbersAndTextThatIsNoIdAreRefused(int version) {
    for (String number : List.of("1896789227446759400", "1.8967892274467594e18", "true")) {
      assertRefused("must be a string", () -> read(version, "{\"id\":" + number + "}", Bean.class));
      String listed = "{\"id\":\"1\",\"others\":[" + number + "],\"count\":7}";
      assertRefused("must be a string", () -> read(version, listed, Reply.class));
    }
    for (String text : List.of("1.89679E+18", "-1", "")) {
      String reason = assertThrows(FlakelineException.class, () -> Ids.parseId(text)).getMessage();
      assertRefused(reason, () -> read(version, "{\"id\":\"" + text + "\"}", Bean.class));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void aTypeThatWouldStayNumbersIsRefused(int version) {
    var value = new Primitives(new long[] {1});
    var error = assertThrows(IllegalArgumentException.class, () -> write(version, value));
    assertTrue(error.getMessage().endsWith("ids is a long[]"), error::toString);
  }

  @Test
  void otherContainersHoldStringsToo() {
    var held = new Held(Optional.of(-1L), Map.of("a", -1L), Set.of(-1L));
    String json = "{\"one\":ID,\"named\":{\"a\":ID},\"set\":[ID]}";
    assertEquals(json.replace("ID", "\"18446744073709551615\""), THREE.writeValueAsString(held));
    assertEquals(held, THREE.readValue(THREE.writeValueAsString(held), Held.class));
    assertRefused("must be a string", () -> THREE.readValue("{\"one\":7}", Held.class));
  }

  @Test
  void aMapperWithoutTheModuleStillWritesStrings() throws Exception {
    var reply = new Reply(1, 2L, List.of(3L), 4);
    assertEquals(write(3, reply), new ObjectMapper().writeValueAsString(reply));
    assertEquals(write(3, reply), new JsonMapper().writeValueAsString(reply));
  }
}
