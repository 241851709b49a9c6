#include "loaders/json/parser.h"

#include <simdjson.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <new>
#include <string_view>
#include <vector>

namespace ondemand = simdjson::ondemand;

static_assert(simdjson::SIMDJSON_PADDING <= JSON_PADDING);

namespace
{

/* Finds the key of a name with few branches, since the next name is hard to predict. */
class key_index
{
  public:
    void set(json_keys wanted)
    {
        if (wanted.items == keys.items && wanted.count == keys.count && !entries.empty())
            return;
        keys = wanted;
        entries.clear();
        buckets.fill(JSON_OTHER_KEY);
        for (size_t key = 0; key < keys.count; key++) {
            char padded[sizeof(uint64_t)] = {};
            size_t size = keys.items[key].size;
            std::copy_n(keys.items[key].name, std::min(size, sizeof padded), padded);
            uint64_t start = start_of({padded, std::min(size, sizeof padded)});
            entries.push_back({start, size, buckets[bucket_of(start)]});
            buckets[bucket_of(start)] = static_cast<uint8_t>(key);
        }
    }

    /* Eight bytes must be readable at the name. */
    uint8_t find(std::string_view name) const
    {
        uint64_t start = start_of(name);
        uint8_t key = buckets[bucket_of(start)];
        while (key != JSON_OTHER_KEY &&
               !(entries[key].start == start && entries[key].size == name.size() &&
                 (name.size() <= sizeof start ||
                  std::memcmp(keys.items[key].name, name.data(), name.size()) == 0)))
            key = entries[key].next;
        return key;
    }

  private:
    struct entry {
        uint64_t start;
        size_t size;
        uint8_t next; /* in the same bucket */
    };

    /* The first eight bytes, with zeros past the end of the name. */
    static uint64_t start_of(std::string_view name)
    {
        static constexpr unsigned char masks[2 * sizeof(uint64_t)] = {255, 255, 255, 255,
                                                                      255, 255, 255, 255};
        uint64_t bytes, mask;
        std::memcpy(&bytes, name.data(), sizeof bytes);
        std::memcpy(&mask, masks + sizeof mask - std::min(name.size(), sizeof mask), sizeof mask);
        return bytes & mask;
    }

    static uint8_t bucket_of(uint64_t start)
    {
        return static_cast<uint8_t>(start * UINT64_C(0x9e3779b97f4a7c15) >> 56);
    }

    json_keys keys = {};
    std::vector<entry> entries;
    std::array<uint8_t, 256> buckets = {};
};

} // namespace

struct json_parser {
    ondemand::parser simdjson;
    std::vector<json_value> values;
    key_index keys;
};

namespace
{

/* No format keeps anything of use deeper in a record, so the input does not choose how far the
 * functions below recurse. */
constexpr int deepest_built = 16;

/* A raw token runs up to the next one. */
std::string_view trimmed(std::string_view token)
{
    while (!token.empty() && static_cast<unsigned char>(token.back()) <= ' ')
        token.remove_suffix(1);
    return token;
}

// NOLINTBEGIN(misc-no-recursion)
class flattener
{
  public:
    flattener(json_parser &parser, std::string_view json)
        : values(parser.values), keys(parser.keys), text(json.data()), last_token(text),
          has_escapes(json.find('\\') != std::string_view::npos)
    {
    }

    [[gnu::always_inline]] bool add(ondemand::value &value, uint8_t key, int depth)
    {
        std::string_view token = value.raw_json_token();
        last_token = token.data();
        ondemand::json_type type;
        if (value.type().get(type))
            return false;
        switch (type) {
        case ondemand::json_type::string:
            return add_string(value, trimmed(token), key);
        case ondemand::json_type::number:
            return push(JSON_NUMBER, key, trimmed(token));
        case ondemand::json_type::array:
            return add_container(value, JSON_ARRAY, key, depth);
        case ondemand::json_type::object:
            return add_container(value, JSON_OBJECT, key, depth);
        default:
            return add_literal(trimmed(token), key);
        }
    }

    size_t offset() const
    {
        return static_cast<size_t>(last_token - text);
    }

  private:
    bool push(json_type type, uint8_t key, std::string_view content)
    {
        json_value &value = values.emplace_back();
        value.text = content.data();
        value.text_size = static_cast<uint32_t>(content.size());
        value.extent = 1;
        value.offset = static_cast<uint32_t>(offset());
        value.type = static_cast<uint8_t>(type);
        value.key = key;
        return true;
    }

    bool add_literal(std::string_view token, uint8_t key)
    {
        if (token == "null")
            return push(JSON_NOTHING, key, "");
        return (token == "true" || token == "false") && push(JSON_BOOLEAN, key, token);
    }

    /* Most strings have no escape, and need no copy. */
    bool add_string(ondemand::value &value, std::string_view token, uint8_t key)
    {
        std::string_view content = token.substr(1, token.size() - 2);
        ondemand::raw_json_string consumed;
        bool is_plain = !has_escapes || content.find('\\') == std::string_view::npos;
        if (is_plain ? value.get_raw_json_string().get(consumed) : value.get_string().get(content))
            return false;
        return push(JSON_STRING, key, content);
    }

    [[gnu::noinline]] bool add_container(ondemand::value &value, json_type type, uint8_t key,
                                         int depth)
    {
        size_t index = values.size();
        push(type, key, "");
        if (depth < deepest_built &&
            !(type == JSON_ARRAY ? add_items(value, depth + 1) : add_members(value, depth + 1)))
            return false;
        values[index].extent = static_cast<uint32_t>(values.size() - index);
        return true;
    }

    bool add_items(ondemand::value &value, int depth)
    {
        ondemand::array array;
        if (value.get_array().get(array))
            return false;
        for (auto result : array)
            if (result.error() || !add(result.value_unsafe(), JSON_OTHER_KEY, depth))
                return false;
        return true;
    }

    bool add_members(ondemand::value &value, int depth)
    {
        ondemand::object object;
        if (value.get_object().get(object))
            return false;
        for (auto result : object)
            if (result.error() || !add_member(result.value_unsafe(), depth))
                return false;
        return true;
    }

    bool add_member(ondemand::field &field, int depth)
    {
        /* Only a colon and white space lie between the name's last quote and the value. */
        const char *start = field.key().raw(), *end = field.value().raw_json_token().data() - 2;
        last_token = start - 1;
        while (*end != '"')
            end--;
        std::string_view name(start, static_cast<size_t>(end - start));
        if (has_escapes && name.find('\\') != std::string_view::npos &&
            field.unescaped_key().get(name))
            return false;
        if (depth == 1)
            return push(JSON_STRING, JSON_OTHER_KEY, name) &&
                   add(field.value(), JSON_OTHER_KEY, depth);
        uint8_t key = keys.find(name);
        return key == JSON_OTHER_KEY || add(field.value(), key, depth);
    }

    std::vector<json_value> &values;
    const key_index &keys;
    const char *text;
    const char *last_token;
    bool has_escapes;
};
// NOLINTEND(misc-no-recursion)

json_parse parse(json_parser &parser, const char *text, size_t size, json_keys keys)
{
    ondemand::document document;
    ondemand::value root;
    simdjson::error_code error =
        parser.simdjson.iterate(text, size, size + JSON_PADDING).get(document);
    if (error || document.get_value().get(root))
        return {nullptr, 0, error == simdjson::MEMALLOC};
    parser.values.clear();
    parser.keys.set(keys);
    flattener flat(parser, {text, size});
    if (!flat.add(root, JSON_OTHER_KEY, 0))
        return {nullptr, flat.offset(), false};
    return {parser.values.data(), 0, false};
}

} // namespace

json_parser *json_parser_new(void)
{
    return new (std::nothrow) json_parser;
}

void json_parser_free(json_parser *parser)
{
    delete parser;
}

json_parse json_parser_run(json_parser *parser, const char *text, size_t size, json_keys keys)
{
    try {
        return parse(*parser, text, size, keys);
    } catch (const std::bad_alloc &) {
        return {nullptr, 0, true};
    }
}
