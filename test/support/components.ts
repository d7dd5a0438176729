// Components V2 as JSON, for tests that write their own messages.

export const V2 = 32768;

export const v2 = (...components) => ({ flags: V2, components });
export const text = (content) => ({ type: 10, content });
export const button = (id) => ({ type: 2, style: 1, label: id, custom_id: id });
export const row = (...ids) => ({ type: 1, components: ids.map(button) });
export const section = (accessory, ...components) => ({ type: 9, accessory, components });
export const container = (...components) => ({ type: 17, components });
export const gallery = (name, description = "Alt") => ({
  type: 12,
  items: [{ media: { url: `attachment://${name}` }, description }],
});
export const file = (url) => ({ type: 13, file: { url } });
