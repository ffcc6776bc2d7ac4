package io.github.flakeline;

import static io.github.flakeline.Support.TWITTER;
import static io.github.flakeline.Support.X;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import org.junit.jupiter.api.Test;

class JacksonTest {
  private final ObjectMapper mapper = new ObjectMapper();

  @Test
  void anIdIsWrittenAsAnUnsignedString() throws Exception {
    JsonNode guess = mapper.valueToTree(new Guess("twitter", TWITTER.decode(X)));
    assertEquals("1896789227446759429", guess.at("/parts/id").textValue());
    assertEquals(Support.T, guess.at("/parts/unixMs").longValue());
    assertEquals(
        "{\"first\":\"1\",\"last\":\"18446744073709551615\"}",
        mapper.writeValueAsString(new Bounds(1, -1)));
  }

  @Test
  void partsAreReadBack() throws Exception {
    Parts parts = TWITTER.decode(X);
    assertEquals(parts, mapper.readValue(mapper.writeValueAsString(parts), Parts.class));
  }

  @Test
  void stampsAndClocksAreWrittenAsInOtherLanguages() throws Exception {
    var values = List.of(new LamportClock("a").tick(), VectorClock.empty().increment("a"));
    assertEquals("[\"0000000000000001-a\",{\"a\":1}]", mapper.writeValueAsString(values));
  }
}
